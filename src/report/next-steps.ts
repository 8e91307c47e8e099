import { isCrash } from '../model/kinds.ts';
import { compareVersions, isPrerelease, majorOf } from '../model/version.ts';
import type { SafeFinding } from '../redact/findings.ts';
import { captureCommand, commandOf, monthsSince, programName, shellWord } from './phrases.ts';
import { stillHasName } from './schema-phrases.ts';
import { listed } from './trigger-phrases.ts';

/** A labelled row of the text output. A `verbatim` line is never wrapped, so that it can be pasted. */
export interface Row {
  label: string;
  lines: (string | { verbatim: string })[];
}

/** Says how to triage the same log once more, with an option added. */
export type Rerun = (option: string) => Row['lines'];

/** The setting to paste, and for a provider the command that acts on it. */
function constrain(finding: SafeFinding, constraint: string): Row['lines'] {
  const role = finding.component?.role;
  if (role === 'provider')
    return [{ verbatim: `version = "${constraint}"` }, { verbatim: `${commandOf(finding)} init -upgrade` }];
  return role === 'core' ? [{ verbatim: `required_version = "${constraint}"` }] : [];
}

const crossesMajor = ({ component }: SafeFinding, release: string): boolean =>
  component?.version != null && majorOf(component.version) < majorOf(release);

function upgrade(finding: SafeFinding): Row | null {
  const { component, verdict, schemaChange } = finding;
  const added = schemaChange?.change === 'added' ? schemaChange.release : null;
  const release = verdict.release ?? added;
  if (!component || !release) return null;
  const isProvider = component.role === 'provider';
  const gone = added && schemaChange?.existsIn.find(({ first }) => first === added)?.last;
  // A user whose version is not known may be past the next major one already.
  const limit = verdict.lapsesIn ?? (isProvider && component.version ? `${majorOf(release) + 1}.0.0` : null);
  const range = [`>= ${release}`, gone ? `<= ${gone}` : limit && `< ${limit}`].filter(Boolean).join(', ');
  const later = verdict.lapsesIn ? `, or a later release before ${verdict.lapsesIn}` : ' or later';
  return {
    label: 'Upgrade',
    lines: [
      ...(isProvider ? [] : [`Install ${programName(component)} ${release}${later}.`]),
      // No range selects a pre-release.
      ...constrain(finding, isPrerelease(release) ? release : range),
      ...(crossesMajor(finding, release) ? ['That is a new major version: read its upgrade guide first.'] : []),
    ],
  };
}

/** Going back is worth it when there is no fix, or when the fix is behind a major upgrade. */
function pin(finding: SafeFinding): Row | null {
  const { component, verdict, schemaChange } = finding;
  const { lastGood, release } = verdict;
  const hasLostName = schemaChange?.change === 'removed' && !stillHasName(finding);
  const target = hasLostName ? schemaChange.lastRelease : !release || crossesMajor(finding, release) ? lastGood : null;
  if (!component || !target) return null;
  const why = hasLostName ? [] : [`${programName(component)} ${target} is from before this crash.`];
  const warning = `An apply with ${component.version ?? 'a later one'} may have upgraded the state beyond it.`;
  return {
    label: release || hasLostName ? 'Or pin' : 'Pin',
    lines: [...why, ...constrain(finding, target), ...(component.role === 'wrapper' ? [] : [warning])],
  };
}

function capture(finding: SafeFinding): Row | null {
  if (
    !finding.missing.includes('stack') ||
    finding.verdict.status === 'not-a-bug' ||
    finding.component?.role === 'core' ||
    finding.command
  )
    return null;
  const hidden = finding.core?.name === 'opentofu' ? ['OpenTofu 1.11 and 1.12 do not print provider traces.'] : [];
  const byHand = 'Or set TF_LOG_PROVIDER=debug and TF_LOG_PATH=provider.log.';
  return { label: 'Get a trace', lines: [...hidden, { verbatim: captureCommand(finding) }, byHand] };
}

/** Whether newer history could change the answer: there is none for this release, or none from the last month. */
export function wantsFetch({ verdict, component, culprit, resource, kind, isFetchable }: SafeFinding): boolean {
  const { status, asOf } = verdict;
  const hasQuestion = isCrash({ kind }) ? Boolean(culprit?.line) : resource !== null;
  if (!isFetchable || !hasQuestion || !['unknown', 'unchanged', 'open'].includes(status)) return false;
  const isBeyond = asOf !== null && compareVersions(component?.version ?? '0.0.0', asOf.release) > 0;
  return !asOf?.date || isBeyond || monthsSince(asOf.date) >= 1;
}

/** What else would turn `unknown` into an answer. */
function settle(finding: SafeFinding, rerun: Rerun): Row | null {
  const { verdict, component, culprit, sourceExcerpt } = finding;
  if (verdict.status !== 'unknown' || verdict.regressionOf || !component || !culprit?.line || sourceExcerpt)
    return null;
  const option = component.version
    ? '--source YOUR_CLONE'
    : component.role === 'provider'
      ? '--config .'
      : '--component-version VERSION';
  if (component.version && (finding.isFetchable || verdict.asOf)) return null;
  return { label: 'To find out', lines: rerun(option) };
}

const LOST_RESOURCE =
  /Root (?:object|resource) was present, but now absent|^was present, but now absent|Missing Resource State After Create/;

function state(finding: SafeFinding): Row | null {
  const { inFlight, resource, operation, message, detail } = finding;
  const importing = (address: string): string => `${commandOf(finding)} import ${shellWord(address)} ID`;
  if (LOST_RESOURCE.test(detail ?? message ?? '')) {
    const address = resource?.address ?? 'ADDRESS';
    return {
      label: 'State',
      lines: [
        `${resource?.address ?? 'The resource'} may exist, and be missing from it. If so:`,
        { verbatim: importing(address) },
      ],
    };
  }
  if (inFlight.length > 0) {
    const were = inFlight.length > 1 ? 'were' : 'was';
    return {
      label: 'State',
      lines: [`${listed(inFlight, 'and')} ${were} being created, and may be missing from it. Import what exists.`],
    };
  }
  if (!isCrash(finding) || (operation !== 'creating' && operation !== 'applying')) return null;
  return { label: 'State', lines: ['It may lack resources that were being created. Import what exists.'] };
}

export function nextSteps(finding: SafeFinding, rerun: Rerun): Row[] {
  return [upgrade(finding), pin(finding), capture(finding), settle(finding, rerun), state(finding)].filter(
    (row) => row !== null,
  );
}
