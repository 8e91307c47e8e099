import { isCrash } from '../model/kinds.ts';
import type { VerdictStatus } from '../model/verdict.ts';
import type { SafeFinding } from '../redact/findings.ts';
import { newIssueLink } from './issue.ts';
import { searchLink, sourceLink } from './links.ts';
import { nextSteps, type Rerun, type Row, wantsFetch } from './next-steps.ts';
import {
  deservesNewIssue,
  fitsSentence,
  framePhrase,
  gapSentence,
  headline,
  openThread,
  shellWord,
  shorten,
  symptom,
  verdictSentence,
} from './phrases.ts';
import type { Style, Terminal } from './terminal.ts';
import { editSentence, type SafeTrigger, triggerSentence } from './trigger-phrases.ts';

export const STANDARD_INPUT = '<stdin>';

export const VERDICT_STYLES: Record<VerdictStatus, Style> = {
  fixed: 'green',
  changed: 'green',
  open: 'yellow',
  unchanged: 'yellow',
  'not-a-bug': 'cyan',
  unknown: 'bold',
};

const LABEL_WIDTH = 12;
const MOST_POSSIBLE = 4;
const LONGEST_MESSAGE = 150;
/** A screen of 24 lines, less one for the prompt. */
export const SCREEN_LINES = 23;

function whatHappened(finding: SafeFinding): string[] {
  const { message, detail, culprit, stack, missing, kind } = finding;
  const library = stack
    .slice(0, culprit ? stack.findIndex(({ owned }) => owned) : undefined)
    .find((frame) => frame.package.includes('.'));
  const innermost = culprit ? null : stack.find(({ owned }) => owned);
  const worthSaying = kind !== 'plugin-exit' && missing.some((gap) => gap !== 'tail' || !culprit);
  const lines = [
    isCrash(finding) ? message && shorten(message.replaceAll('\n', ' '), LONGEST_MESSAGE) : symptom(finding),
    detail && shorten(detail.replaceAll('\n', ' '), LONGEST_MESSAGE),
    culprit && `in ${framePhrase(culprit)}`,
    innermost
      ? `somewhere below ${framePhrase(innermost)}`
      : library && `${culprit ? 'inside' : 'in'} ${library.package}.${library.function}`,
    worthSaying && gapSentence(finding),
  ];
  return lines.filter((line) => typeof line === 'string');
}

/** What the suggested commands must allow for. */
export interface Circumstances {
  /** Where a log that was not read from a file has been saved. */
  savedAs?: string;
  /** Where its report has been saved. */
  reportSavedAs?: string;
  /** @internal Options shaped the result, so a command without them would give another. */
  hasOptions?: boolean;
}

/** Lines that stay or go together. When the screen is full, those of the highest `spare` go first. */
interface Passage {
  lines: string[];
  spare?: number;
}

const SPARE = { neighbours: 7, secondLink: 6, reason: 5, search: 4, library: 3, cause: 2, origin: 1 };

function fitted(paragraphs: Passage[][], room: number): string[] {
  const without = (spare: number): string[] =>
    paragraphs
      .map((passages) => passages.filter((passage) => (passage.spare ?? 0) < spare).flatMap(({ lines }) => lines))
      .filter((lines) => lines.length > 0)
      .flatMap((lines, at) => (at > 0 ? ['', ...lines] : lines));
  const attempts = [Infinity, ...Object.values(SPARE)].map(without);
  const shortest = attempts.at(-1)!;
  return attempts.find(({ length }) => length <= room) ?? shortest.filter(Boolean);
}

class Screen {
  constructor(
    private readonly finding: SafeFinding,
    /** The same finding as redacted for others, from which every link is built. */
    private readonly shared: SafeFinding,
    private readonly terminal: Terminal,
    private readonly circumstances: Circumstances,
  ) {}

  text(): string {
    const { finding, terminal } = this;
    const symbol = isCrash(finding) ? terminal.paint('red', '✖') : terminal.paint('yellow', '▲');
    const head = terminal.wrap(headline(finding), 2).map((line) => terminal.paint('bold', line));
    const symptoms = whatHappened(finding).map((line) =>
      this.prose(line, line.startsWith('inside ') ? SPARE.library : 0),
    );
    const lines = fitted([[{ lines: head }, ...symptoms], this.triggers(), this.verdict(), this.rows()], SCREEN_LINES);
    return lines.map((line, at) => `${at === 0 ? `${symbol} ` : line && '  '}${line}\n`).join('');
  }

  private readonly rerun: Rerun = (option) => {
    const { finding, terminal } = this;
    const { savedAs, hasOptions } = this.circumstances;
    const source = savedAs ?? finding.occurrences[0]?.source.replace(/(?<=\.zip)\/.*/, '') ?? STANDARD_INPUT;
    if (source === STANDARD_INPUT)
      return [
        `Save the output above as crash.log, then${hasOptions ? ', with the same options' : ''}:`,
        { verbatim: `tf-triage crash.log ${option}` },
      ];
    const verbatim = `tf-triage ${shellWord(source.replace(/^-/, './-'))} ${option}`;
    // The user's own command may hold the `--config` that the report needs.
    const isWhole =
      savedAs !== undefined ||
      (!finding.configuration && !hasOptions && LABEL_WIDTH + 2 + verbatim.length <= terminal.width);
    return [isWhole ? { verbatim } : `Run this again with ${option}`];
  };

  private prose(text: string | null, spare = 0): Passage {
    return { lines: text ? this.terminal.wrap(text, 2) : [], spare };
  }

  /** A line of the user's configuration. */
  private quote({ file, line, text }: Pick<SafeTrigger, 'file' | 'line' | 'text'>, spare = 0): Passage {
    if (!file) return { lines: [] };
    const place = `${file.replace(/(?<=\.terragrunt-cache\/)[^/]+\/[^/]+/, '…')}:${line}`;
    const room = this.terminal.width - 4;
    const together = `${place}   ${text ?? ''}`.trimEnd();
    const lines =
      together.length <= room ? [together] : [...this.terminal.wrap(place, 4), shorten(`  ${text ?? ''}`, room)];
    return { lines: lines.filter((each) => each.trim()).map((each) => `  ${each}`), spare };
  }

  private triggers(): Passage[] {
    const { finding } = this;
    const { trigger, possibleTriggers, entrance } = finding;
    if (trigger) {
      const { origin, input } = trigger;
      const source = origin ?? (entrance && { ...entrance, text: null });
      const spare = entrance ? 0 : SPARE.origin;
      const from = origin && !entrance ? this.prose(`That comes from ${input}:`, spare) : { lines: [] };
      const edit = this.prose(editSentence(trigger, finding));
      const quoted = source ? this.quote(source, spare) : { lines: [] };
      return [
        this.prose(triggerSentence(trigger)),
        this.quote(trigger),
        ...(entrance ? [edit, quoted] : [from, quoted, edit]),
      ];
    }
    if (possibleTriggers.length === 0) return [];
    const shown = possibleTriggers.slice(0, MOST_POSSIBLE);
    const more = possibleTriggers.length - shown.length;
    const isElement = possibleTriggers[0]!.kind === 'element';
    const what = isElement ? 'An empty string or a null in a list' : 'An empty block';
    const edit = isElement ? 'Wrap each in compact().' : 'Give each an argument or, if it is optional, remove it.';
    return [
      this.prose(`${what} may be the cause. ${possibleTriggers.length > 1 ? 'These fit' : 'This one may fit'}:`),
      ...shown.map((each) =>
        each.file
          ? this.quote({ ...each, text: each.path })
          : { lines: this.terminal.wrap(each.path, 4).map((line) => `  ${line}`) },
      ),
      this.prose(`${more > 0 ? `So do ${more} more. ` : ''}${edit}`),
    ];
  }

  private verdict(): Passage[] {
    const { finding, terminal } = this;
    const { verdict } = finding;
    const hint = verdict.status === 'unknown' ? ' Or add --fetch to check.' : ' Check newer releases: add --fetch.';
    const fetching = wantsFetch(finding) ? hint : '';
    const sentence = terminal.wrap(verdictSentence(finding) + fetching, 2);
    const link = (url: string, at: number): Passage => ({
      lines:
        url.length <= terminal.width - 2 || !terminal.hasHyperlinks
          ? [url]
          : [terminal.link(shorten(url, terminal.width - 2), url)],
      spare: at > 0 ? SPARE.secondLink : 0,
    });
    return [
      { lines: sentence.map((line) => terminal.paint(VERDICT_STYLES[verdict.status], line)) },
      this.prose(verdict.reason, verdict.status === 'unknown' ? 0 : SPARE.reason),
      this.prose(fitsSentence(finding), SPARE.origin),
      ...verdict.links.slice(0, 2).map(link),
    ];
  }

  private rows(): Passage[] {
    const { finding } = this;
    const { explanation, trigger, possibleTriggers } = finding;
    // The trigger says what a panic's class can only guess at.
    const isGeneral = !explanation?.signature && (trigger !== null || possibleTriggers.length > 0);
    const { cause, workaround } = (isGeneral ? null : explanation) ?? {};
    return [
      this.row({ label: 'Cause', lines: cause ? [cause] : [] }, trigger ? SPARE.reason : SPARE.cause),
      this.row({ label: 'Workaround', lines: workaround && !trigger ? [workaround] : [] }),
      ...nextSteps(finding, this.rerun).map((row) => this.row(row)),
      ...this.source(),
      ...this.reporting(),
    ];
  }

  private row({ label, lines }: Row, spare = 0): Passage {
    const { terminal } = this;
    const broken = lines.flatMap((line) =>
      typeof line === 'string' ? terminal.wrap(line, LABEL_WIDTH + 2) : line.verbatim,
    );
    return {
      lines: broken.map(
        (line, at) =>
          (at === 0 && label ? terminal.paint('dim', label.padEnd(LABEL_WIDTH)) : ' '.repeat(LABEL_WIDTH)) + line,
      ),
      spare,
    };
  }

  private source(): Passage[] {
    const { sourceExcerpt, culprit } = this.finding;
    const { lines = [], attributes = [] } = sourceExcerpt ?? {};
    const indent = Math.min(...lines.filter(({ text }) => text.trim()).map(({ text }) => /^\t*/.exec(text)![0].length));
    const code = lines.map(({ number, text }) => {
      const isCulprit = number === culprit?.line;
      const verbatim = shorten(
        `${number}  ${text.slice(indent).replaceAll('\t', '  ')}`,
        this.terminal.width - LABEL_WIDTH - 2,
      );
      return this.row(
        { label: isCulprit ? 'Source    >' : '', lines: [{ verbatim }] },
        isCulprit ? SPARE.origin : SPARE.neighbours,
      );
    });
    return [
      ...code,
      this.row({ label: 'Attributes', lines: attributes.length > 0 ? [attributes.join(', ')] : [] }, SPARE.search),
    ];
  }

  private reporting(): Passage[] {
    const { shared, terminal } = this;
    const { reportSavedAs } = this.circumstances;
    const isNew = deservesNewIssue(shared);
    const links = {
      source: sourceLink(shared),
      search: isNew && searchLink(shared),
      'new issue': isNew && newIssueLink(shared),
    };
    const words = Object.entries(links).flatMap(([name, url]) =>
      url && terminal.hasHyperlinks ? terminal.link(`[${name}]`, url) : [],
    );
    const linkRow = this.row(
      { label: 'Links', lines: words.length > 0 ? [{ verbatim: words.join('  ') }] : [] },
      SPARE.search,
    );
    if (!isNew && !openThread(shared)) return [linkRow];
    const lines = reportSavedAs ? [`Saved as ${reportSavedAs}.`] : this.rerun('-o issue.md');
    return [this.row({ label: isNew ? 'Report' : 'Add yours', lines }), linkRow];
  }
}

/** One finding on one screen, with what to do first. */
export function findingText(
  finding: SafeFinding,
  shared: SafeFinding,
  terminal: Terminal,
  circumstances: Circumstances,
): string {
  return new Screen(finding, shared, terminal, circumstances).text();
}
