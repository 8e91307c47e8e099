import type { SafeFinding } from '../redact/findings.ts';

export type SafeTrigger = NonNullable<SafeFinding['trigger']>;

const MOST_NAMED = 3;

export function listed(words: string[], conjunction: string): string {
  const shown =
    words.length > MOST_NAMED + 1 ? [...words.slice(0, MOST_NAMED), `${words.length - MOST_NAMED} more`] : words;
  return [shown.slice(0, -1).join(', '), shown.at(-1)].filter(Boolean).join(` ${conjunction} `);
}

/** `quote` marks a name as code, where the output can. */
export function triggerSentence(
  { kind, path, nullArguments }: SafeTrigger,
  quote = (name: string): string => name,
): string {
  if (kind === 'element') return `The ${quote(path)} list holds an empty string or a null.`;
  const why = ['', ': its only argument is null'][nullArguments.length] ?? ': its arguments are all null';
  return `The ${quote(path)} block is empty${why}.`;
}

function removalOf({ isDynamic, reference, nullArguments }: SafeTrigger): string {
  // An expression that is null here may have a value elsewhere, which removing the block would lose.
  const cause = reference ?? nullArguments[0];
  if (!isDynamic)
    return cause ? `remove it, or make it a dynamic block that is left out when ${cause} is null` : 'remove it';
  const when = reference && nullArguments.length === 1 ? `${nullArguments[0]} is null` : 'it would be empty';
  return `leave it out of its for_each when ${when}`;
}

/** The edit that ends the crash, in the place that the user can change. */
export function editSentence(trigger: SafeTrigger, { entrance }: SafeFinding): string {
  const { kind, nullArguments, reference, input, isRequired, shell } = trigger;
  if (entrance) {
    if (!input) return 'That module is downloaded, so change what your call passes to it, or use a corrected copy.';
    const isWholeValue = nullArguments.length === 0 || /^var\.[\w-]+$/.test(reference ?? '');
    const giving = `give ${input} a value${isWholeValue ? '' : ` for ${listed(nullArguments, 'or')}`}`;
    return `That module is downloaded, so in your call of it, ${kind === 'element' ? `wrap ${input} in compact()` : giving}.`;
  }
  if (kind === 'element') return `Wrap ${reference ?? 'the list'} in compact().`;
  const giving =
    nullArguments.length > 0 ? `give ${listed(nullArguments, 'or')} a value` : 'give it an argument that is not null';
  if (isRequired) return `${shell ? `${shell} is` : 'The block is'} required, so ${giving}.`;
  const removing = shell ? `remove all of ${shell}, which holds nothing else` : removalOf(trigger);
  const sentence = isRequired === null ? `${giving}. If the block is optional, you can instead ${removing}` : removing;
  return `${sentence[0]!.toUpperCase()}${sentence.slice(1)}.`;
}

/** The line that an annotation should stand at. */
export function placeToEdit({ trigger, entrance, resource }: SafeFinding): { file: string; line: number } | null {
  const { file, line } = (entrance && (trigger?.origin ?? entrance)) ?? (trigger?.file ? trigger : resource) ?? {};
  return file && line ? { file, line } : null;
}
