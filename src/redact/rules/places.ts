import { IDENTIFIER_KINDS, type IdentifierKind } from '../memory/stand-ins.ts';

/** The user filled these places. Nothing in them is kept for its looks, however deep it is nested. */
type UsersPlace =
  | 'secret'
  /** Content that could be anything, a secret included: `value`, `data`, a `-var`. */
  | 'opaque'
  /** Under a key that the user named: a tag, an output, an entry of a map. */
  | 'custom'
  /** Under a key that the user may have named. The key itself stays if it reads like a schema's. */
  | 'unsure'
  | 'argument';

/** Where a value stands, which decides what may be kept of it. */
export type Place =
  | UsersPlace
  /** Running text, whose wording is evidence. */
  | 'prose'
  /** A name from the plugin protocol or from an API's definition. */
  | 'protocol'
  | 'attribute'
  /** One of a fixed set of words, or a version. */
  | 'setting'
  | 'measure'
  | 'path'
  | IdentifierKind
  /** Under a provider's key that is not known to hold constants, or quoted in a sentence. */
  | 'unknown';

export const isSensitive = (place: Place): boolean => place === 'secret' || place === 'opaque';

export const isUsers = (place: Place): boolean =>
  isSensitive(place) || place === 'custom' || place === 'unsure' || place === 'argument';

export const anyProviders = (place: Place): boolean => !isUsers(place);

const NAMING = new Set<Place>(IDENTIFIER_KINDS);
export const isNaming = (place: Place): place is IdentifierKind => NAMING.has(place);

/** The place of a value whose key says `own` and stands in `outer`. A key can make it stricter, but never safer. */
export function placeUnder(outer: Place, own: Place): Place {
  if (!isUsers(outer) || own === 'secret') return own;
  return outer === 'unsure' && isUsers(own) ? own : outer;
}

/** Maps and objects print alike. Only a setting, such as a policy, is sure to hold keys that the provider defined. */
export const placeInMap = (outer: Place): Place => (isUsers(outer) || outer === 'setting' ? outer : 'unsure');

/** In a configuration, even an attribute called `message` holds the user's words. */
export const asAttribute = (own: Place): Place => (own === 'prose' ? 'unknown' : own);
