import { Block, type Spot } from '../syntax/hcl.ts';
import { binding, evaluate, pairOf, type Scope } from './expressions.ts';
import { entriesIn, isUnknown, unknownValue, type Value } from './values.ts';

export interface Argument {
  name: string;
  value: Value;
  spot: Spot;
  /** The expression, where it is a plain reference such as `var.protocol`. */
  reference: string | null;
  /** It refers to nothing, so no run can have seen another value. */
  isConstant: boolean;
}

/** A block as the provider gets it: with its values worked out, and its dynamic blocks written out. */
export interface Body {
  name: string;
  spot: Spot;
  isDynamic: boolean;
  arguments: Argument[];
  blocks: Body[];
}

/** What Terraform itself acts on, and no provider sees. */
const META = ['count', 'for_each', 'depends_on', 'provider', 'lifecycle', 'provisioner', 'connection'];
const REFERENCE = /^[a-z_][\w-]*(?:\.[\w-]+)+$/i;
const DEEPEST_BLOCK = 30;
/** More copies of a dynamic block add nothing to a report. */
const MOST_COPIES = 20;

function copiesOf(block: Block, scope: Scope, depth: number): Body[] {
  const [type = '', name = ''] = block.header;
  if (type !== 'dynamic') return [bodyOf(block, scope, depth)];
  const [forEach, [content]] = [block.attributes.get('for_each'), block.all('content')];
  if (!forEach || !content) return [];
  const iterator = block.attributes.get('iterator')?.expression.text ?? name;
  const collection = evaluate(forEach, scope);
  const entries = entriesIn(collection) ?? (isUnknown(collection) ? [[unknownValue(), unknownValue()]] : []);
  return entries.slice(0, MOST_COPIES).map(([key, value]) => {
    const item = { ...value, spot: value.spot ?? collection.spot, input: value.input ?? collection.input };
    return {
      ...bodyOf(content, binding(scope, [iterator, pairOf(key, item)]), depth),
      name,
      spot: block.spot,
      isDynamic: true,
    };
  });
}

export function bodyOf(block: Block, scope: Scope, depth = 0): Body {
  const isOwn = (name: string): boolean => depth > 0 || !META.includes(name);
  const inner =
    depth < DEEPEST_BLOCK && scope.budget.steps-- > 0 ? block.blocks.filter(({ header }) => isOwn(header[0]!)) : [];
  return {
    name: block.header[0]!,
    spot: block.spot,
    isDynamic: false,
    arguments: [...block.attributes]
      .filter(([name]) => isOwn(name))
      .map(([name, attribute]) => {
        const { expression, spotOf } = attribute;
        const reference = REFERENCE.test(expression.text) ? expression.text : null;
        const isConstant = expression.descendantsOfType(['variable_expr', 'function_call']).length === 0;
        return { name, value: evaluate(attribute, scope), spot: spotOf(expression), reference, isConstant };
      }),
    blocks: inner.flatMap((nested) => copiesOf(nested, scope, depth + 1)),
  };
}
