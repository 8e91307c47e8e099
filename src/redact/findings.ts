import { homedir } from 'node:os';
import { sep } from 'node:path';
import type { Finding, Outcome, Resource, Trigger } from '../model/finding.ts';
import type { Frame } from '../model/frame.ts';
import { Redactor, type RedactorOptions } from './redactor.ts';
import type { Safe } from './safe.ts';
import { withoutControls } from './syntax/controls.ts';
import { learnFrom, redactConfiguration, redactWording } from './wording.ts';

/** The same shape, with all free text proven safe. Fixed sets of words stay as they are. */
type Redacted<Value> = Value extends string
  ? string extends Value
    ? Safe
    : Value
  : Value extends object
    ? { [Key in keyof Value]: Redacted<Value[Key]> }
    : Value;

/** What serves only to reach a verdict. */
type Unshown = 'tellingLines' | 'candidates' | 'refusal' | 'module';

export type SafeFinding = Redacted<Omit<Finding, Unshown | 'configuration'> & { configuration: string | null }>;
export type SafeOutcome = Redacted<Omit<Outcome, 'findings'>> & { findings: SafeFinding[] };

export interface Audience {
  /** Resource names and `.tf` paths, rather than stand-ins. */
  seesNames: boolean;
  /** The paths of the logs, and the words of a team's own signatures. */
  isInsider: boolean;
}

const mapNull = <Value, Result>(value: Value | null, map: (value: Value) => Result): Result | null =>
  value === null ? null : map(value);

/** For text that is not the user's: ours, a signature's, or a name that the parser's grammar confines. */
const vouched = (text: string): Safe => withoutControls(text) as Safe;
const oneLine = (text: string): Safe => vouched(text.replace(/[\r\n\t]+/g, ' '));
const maybeVouched = (text: string | null): Safe | null => mapNull(text, vouched);

/** For a record that holds nothing from a log or a configuration. */
const vouchedThroughout = <Value>(record: Value): Redacted<Value> =>
  JSON.parse(JSON.stringify(record), (_, value: unknown) =>
    typeof value === 'string' ? vouched(value) : value,
  ) as Redacted<Value>;

/** A line of HCL for its author's eyes. Its names stay, but any value in it could be a secret. */
function withoutValues(line: string): string {
  const token =
    /^\s*(?:dynamic )?"[\w-]+"(?= *[{:])|(""|[A-Za-z_][\w-]*)|("(?:[^"\\]|\\.)*"?|\d[\w.]*)|((?:#|\/[/*]).*)/g;
  const shown = line
    .slice(0, 500)
    // A template can hold quotes of its own, so its end is not sought.
    .replace(/"(?:[^"\\]|\\.)*?[$%]\{.*/, '…')
    .replace(token, (whole, _: string, value?: string, comment?: string) => (comment ? '' : value ? '…' : whole));
  return shown.replace(/\s+/g, ' ').trim();
}

function withoutHome(path: string): Safe {
  const home = homedir();
  return oneLine(home.length > 1 ? path.replaceAll(home + sep, `~${sep}`) : path);
}

/** Builds each report from allowed fields. A field that is not named here reaches no output. */
class FindingRedactor {
  private readonly logNumbers = new Map<string, number>();

  constructor(
    private readonly redactor: Redactor,
    private readonly audience: Audience,
  ) {}

  finding(finding: Finding): SafeFinding {
    const { redactor } = this;
    const { component, verdict, explanation, core, sourceExcerpt } = finding;
    const { isInsider } = this.audience;
    if (finding.schemaChange?.replacement) redactor.learnPublic({ schema: [finding.schemaChange.replacement] });
    // A team's signature may link to its own tracker, or name its own systems.
    const upstream =
      /^https:\/\/github\.com\/(?:hashicorp|opentofu|golang|GoogleCloudPlatform|terraform-google-modules)\//;
    const isPublic = (link: string): boolean =>
      upstream.test(link) || link.startsWith(`https://github.com/${component?.repository}/`);
    return {
      kind: finding.kind,
      fingerprint: vouched(finding.fingerprint),
      ...redactWording(finding, redactor),
      component: component && {
        name: this.redactor.codeName(component.name),
        version: maybeVouched(component.version),
        role: component.role,
        source: mapNull(component.source, (source) => this.redactor.codeName(source)),
        repository: mapNull(component.repository, (repository) => this.redactor.codeName(repository)),
      },
      culprit: mapNull(finding.culprit, (frame) => this.frame(frame)),
      stack: finding.stack.map((frame) => this.frame(frame)),
      missing: finding.missing,
      rpc: maybeVouched(finding.rpc),
      operation: finding.operation,
      resource: mapNull(finding.resource, (resource) => this.resource(resource)),
      terragrunt: finding.terragrunt && {
        unit: mapNull(finding.terragrunt.unit, (unit) => this.path(`./${unit}`, unit)),
      },
      core: core && { name: core.name, version: maybeVouched(core.version) },
      platform: maybeVouched(finding.platform),
      verdict: vouchedThroughout({ ...verdict, links: verdict.links.filter((link) => isInsider || isPublic(link)) }),
      explanation:
        explanation && isInsider
          ? {
              signature: maybeVouched(explanation.signature),
              title: mapNull(explanation.title, oneLine),
              cause: oneLine(explanation.cause),
              workaround: mapNull(explanation.workaround, oneLine),
            }
          : null,
      schemaChange: mapNull(finding.schemaChange, (change) => vouchedThroughout(change)),
      trigger: mapNull(finding.trigger, (trigger) => this.trigger(trigger)),
      possibleTriggers: finding.possibleTriggers.map((trigger) => this.trigger(trigger)),
      inFlight: finding.inFlight.map((address) => this.address(address)),
      entrance: finding.entrance && { file: this.path(finding.entrance.file), line: finding.entrance.line },
      command: mapNull(finding.command, (words) => redactor.command(words)),
      tag: maybeVouched(finding.tag),
      isFetchable: finding.isFetchable,
      configuration: mapNull(finding.configuration, (pieces) => redactConfiguration(pieces, redactor)),
      sourceExcerpt:
        sourceExcerpt && isInsider
          ? {
              lines: sourceExcerpt.lines.map(({ number, text }) => ({ number, text: vouched(text) })),
              attributes: sourceExcerpt.attributes.map(vouched),
            }
          : null,
      occurrences: finding.occurrences.map(({ source, line, time, version }) => ({
        source: this.source(source),
        line,
        time: maybeVouched(time),
        version: maybeVouched(version),
      })),
    };
  }

  /** Outsiders get a number for each log, so that logs can still be counted. */
  source(path: string): Safe {
    if (this.audience.isInsider) return this.audience.seesNames ? oneLine(path) : withoutHome(path);
    if (!this.logNumbers.has(path)) this.logNumbers.set(path, this.logNumbers.size + 1);
    return vouched(`log ${this.logNumbers.get(path)}`);
  }

  private frame({ package: packagePath, function: name, file, line, owned }: Frame): Redacted<Frame> {
    const { redactor } = this;
    // A path from the repository's root holds nothing of the machine that built it.
    const safeFile = mapNull(file, (path) => (owned ? this.redactor.codeName(path) : redactor.path(path)));
    return { package: redactor.path(packagePath), function: this.redactor.codeName(name), file: safeFile, line, owned };
  }

  /** `shown` is what those who see names get. */
  private path(path: string, shown = path): Safe {
    return this.audience.seesNames ? this.redactor.codeName(oneLine(shown)) : this.redactor.path(path);
  }

  private address(address: string): Safe {
    const { redactor } = this;
    return this.audience.seesNames ? redactor.codeName(redactor.shownAddress(address)) : redactor.address(address);
  }

  private trigger(trigger: Trigger): Redacted<Trigger> {
    const { kind, line, isDynamic, isRequired, origin } = trigger;
    const name = (text: string): Safe => this.redactor.codeName(oneLine(text));
    const ownWords = (text: string | null): Safe | null => (this.audience.seesNames ? mapNull(text, name) : null);
    return {
      path: name(trigger.path),
      file: mapNull(trigger.file, (path) => this.path(path)),
      ...{ line, kind, isDynamic, isRequired },
      text: ownWords(mapNull(trigger.text, withoutValues)),
      shell: mapNull(trigger.shell, name),
      nullArguments: trigger.nullArguments.map(name),
      reference: ownWords(trigger.reference),
      input: ownWords(trigger.input),
      origin: origin && {
        file: this.path(origin.file),
        line: origin.line,
        text: ownWords(withoutValues(origin.text)) ?? vouched(''),
      },
    };
  }

  private resource({ type, mode, address, file, line, certainty }: Resource): Redacted<Resource> {
    return {
      type: this.redactor.codeName(type),
      mode,
      address: mapNull(address, (text) => this.address(text)),
      file: mapNull(file, (path) => this.path(path)),
      line,
      certainty,
    };
  }
}

export function redactOutcome(outcome: Outcome, audience: Audience, options: RedactorOptions): SafeOutcome {
  const redactor = new Redactor(options);
  learnFrom(outcome.findings, redactor);
  for (const { resource } of outcome.findings)
    if (resource?.address && !audience.seesNames) redactor.address(resource.address);
  const fields = new FindingRedactor(redactor, audience);
  return {
    findings: outcome.findings.map((finding) => fields.finding(finding)),
    logsRead: outcome.logsRead,
    unreadable: outcome.unreadable.map(({ source, reason }) => ({
      source: fields.source(source),
      reason: audience.isInsider ? withoutHome(reason) : vouched('unreadable'),
    })),
    errorCount: outcome.errorCount,
    seemsToLackStderr: outcome.seemsToLackStderr,
  };
}
