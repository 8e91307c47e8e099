import { placeOfKey } from '../../redact/rules/keys.ts';
import type { Spot } from '../syntax/hcl.ts';

/** Something that only a run can know, such as another resource's attribute. */
export class Unknown {
  /** `hint` is the name that it goes by, and `type` its declared type's keyword. */
  constructor(
    readonly hint = '',
    readonly type = '',
  ) {}
}

export type Data = null | boolean | number | string | Value[] | Map<string, Value> | Unknown;

/** A value, with where it was written. */
export interface Value {
  data: Data;
  spot: Spot | null;
  /** The variable through which it entered the outermost module that it passed. */
  input?: string;
}

export const made = (data: Data): Value => ({ data, spot: null });
export const unknownValue = (hint?: string, type?: string): Value => made(new Unknown(hint, type));

export const isUnknown = ({ data }: Value): boolean => data instanceof Unknown;
/** The plugin SDK takes an empty string or collection for an absent value. */
export const isEmpty = ({ data }: Value): boolean =>
  data === null ||
  data === '' ||
  (Array.isArray(data) && data.length === 0) ||
  (data instanceof Map && data.size === 0);

/** The keys and values that `for` and `for_each` go through. Null if they are not known. */
export function entriesIn({ data }: Value): [key: Value, value: Value][] | null {
  if (Array.isArray(data)) return data.map((item, index) => [made(index), item]);
  return data instanceof Map ? [...data].map(([key, item]) => [made(key), item]) : null;
}

const sizes = new WeakMap<object, number>();

/** How many values it would hold if written out. Locals that each use the last twice double at every step. */
export function sizeOf({ data }: Value): number {
  if (!Array.isArray(data) && !(data instanceof Map)) return 1;
  if (!sizes.has(data))
    sizes.set(
      data,
      [...data.values()].reduce((sum, item) => sum + sizeOf(item), 1),
    );
  return sizes.get(data)!;
}

/** Under another key, a secret could pass for a setting. Only what is empty in it stays, since that may be a trigger. */
function masked(value: Value, hint: string): Value {
  const { data } = value;
  if (Array.isArray(data)) return { ...value, data: data.map((item) => masked(item, hint)) };
  if (data instanceof Map) return { ...value, data: new Map([...data].map(([key, item]) => [key, masked(item, key)])) };
  const isTelling = typeof data === 'number' || (typeof data === 'string' && data !== '');
  return isTelling ? unknownValue(hint, typeof data) : value;
}

export const maskedIfSecret = (value: Value, name: string): Value =>
  placeOfKey(name) === 'secret' ? masked(value, name) : value;

/** Undefined where Terraform would fail, which `try` and `lookup` catch. */
export function memberOf(owner: Value, key: string | number): Value | undefined {
  const { data, input } = owner;
  if (data instanceof Unknown) return unknownValue(typeof key === 'string' ? key : data.hint);
  const member = data instanceof Map ? data.get(String(key)) : Array.isArray(data) ? data[Number(key)] : undefined;
  return (
    member && maskedIfSecret({ ...member, spot: member.spot ?? owner.spot, input: member.input ?? input }, String(key))
  );
}

const EXAMPLES: [name: RegExp, example: string][] = [
  [/role(?:_arn)?$/, 'arn:aws:iam::100000000001:role/example'],
  [/(?:key|kms)\w*_arn$/, 'arn:aws:kms:us-east-1:100000000001:key/00000000-0000-0000-0000-000000000001'],
  [/arn$/, 'arn:aws:iam::100000000001:role/example'],
  [/account_id$/, '100000000001'],
  [/(?:tenant|client|object|subscription|principal)_id$/, '00000000-0000-0000-0000-000000000001'],
  [/cidr|address_(?:prefix|space)/, '10.0.0.0/16'],
  [/(?:^|_)ip(?:_address)?$/, '10.0.0.1'],
  [/json|policy$|document/, '{}'],
  [/ur[il]$|endpoint$/, 'https://example.com/a'],
  [/email$/, 'user@example.com'],
  [/partition$/, 'aws'],
  [/^(?:max|min|num)[a-z]*_|(?:port|count|size|days|seconds|capacity|priority|timeout)$/, '1'],
  [/^(?:enabled?|is)_|enabled$/, 'true'],
];

/** A text that validation is likely to accept, going by the first of these names that suggests one. */
export function exampleFor(...names: string[]): string {
  const singular = names.map((name) => name.replace(/(?<=arn|id|cidr|ur[il]|ip|email)s$/, ''));
  return singular.map((name) => EXAMPLES.find(([pattern]) => pattern.test(name))?.[1]).find(Boolean) ?? 'example';
}
