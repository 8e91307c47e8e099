import type { Node } from 'web-tree-sitter';
import { LIMITS } from '../../model/limits.ts';
import { type Attribute, childrenOfType, type SpotOf } from '../syntax/hcl.ts';
import { callFunction } from './functions.ts';
import {
  type Data,
  entriesIn,
  exampleFor,
  isEmpty,
  isUnknown,
  made,
  memberOf,
  sizeOf,
  Unknown,
  unknownValue,
  type Value,
} from './values.ts';

/** Gives the value of `root.name`, as in `var.zones`, or undefined for a root that it does not know. */
export type Lookup = (root: string, name: string) => Value | undefined;

export interface Scope {
  lookup: Lookup;
  /** Functions from text to text, besides Terraform's. Undefined stands for a result that is not known. */
  functions?: Record<string, (text?: string) => string | undefined>;
  /** `each`, `count`, and the names that `for` and `dynamic` bind. */
  bound: ReadonlyMap<string, Value>;
  /** Shared by a whole evaluation, so that no configuration can make it run or recurse without end. */
  budget: { steps: number; depth: number };
}

export const newBudget = (): Scope['budget'] => ({ steps: 50_000, depth: 300 });
export const binding = (scope: Scope, ...names: [string, Value][]): Scope => ({
  ...scope,
  bound: new Map([...scope.bound, ...names]),
});
export const pairOf = (key: Value, value: Value): Value => made(new Map(Object.entries({ key, value })));

const POSTFIX = ['get_attr', 'index', 'splat'];
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

const partsOf = (node: Node): Node[] => node.children.filter(({ type }) => type !== 'comment');
const expressionsIn = (node: Node | undefined): Node[] => childrenOfType(node, 'expression');
const unescaped = (text: string): string =>
  text.replace(/\\(.)/g, (_, character: string) => ESCAPES[character] ?? character);

function operate(operator: string, left: Value, right: Value): Value {
  const [a, b] = [left.data, right.data];
  if ((operator === '&&' && (a === false || b === false)) || (operator === '||' && (a === true || b === true)))
    return made(operator === '||');
  if (isUnknown(left) || isUnknown(right)) return unknownValue();
  const isEqual =
    a === b ||
    (typeof a === 'object' && typeof b === 'object' && a !== null && b !== null && isEmpty(left) && isEmpty(right));
  const [x, y] = [Number(a), Number(b)];
  const results: Record<string, Data> = {
    ...{ '==': isEqual, '!=': !isEqual, '&&': true, '||': false },
    ...{ '<': x < y, '<=': x <= y, '>': x > y, '>=': x >= y, '+': x + y, '-': x - y, '*': x * y },
  };
  return operator in results && !Number.isNaN(results[operator])
    ? made(results[operator]!)
    : unknownValue('', 'number');
}

/** Works out as much of an expression as the configuration alone decides. Undefined stands for an error. */
class Evaluation {
  constructor(
    private readonly scope: Scope,
    private readonly spotOf: SpotOf,
  ) {}

  of(node: Node | undefined): Value | undefined {
    const { budget } = this.scope;
    if (!node || budget.steps-- <= 0 || budget.depth <= 0) return unknownValue();
    budget.depth--;
    const value = this.byType(node);
    budget.depth++;
    return value && sizeOf(value) > LIMITS.configValueItems ? unknownValue() : value;
  }

  private written(data: Data, node: Node): Value {
    return { data, spot: this.spotOf(node) };
  }

  private byType(node: Node): Value | undefined {
    const parts = partsOf(node);
    switch (node.type) {
      case 'expression':
        return this.term(parts);
      case 'null_lit':
        return this.written(null, node);
      case 'bool_lit':
        return this.written(node.text === 'true', node);
      case 'numeric_lit':
        return this.written(Number(node.text), node);
      case 'string_lit':
      case 'quoted_template':
      case 'heredoc_template':
        return this.template(node, parts);
      case 'tuple':
        return this.written(
          expressionsIn(node).map((item) => this.of(item) ?? unknownValue()),
          node,
        );
      case 'object':
        return this.written(
          new Map(childrenOfType(node, 'object_elem').flatMap((element) => this.entry(element))),
          node,
        );
      case 'function_call':
        return this.call(node);
      case 'conditional': {
        const [condition, ifTrue, ifFalse] = expressionsIn(node);
        const decision = this.of(condition);
        return decision && isUnknown(decision) ? unknownValue() : this.of(decision?.data === true ? ifTrue : ifFalse);
      }
      case 'binary_operation':
        return this.binary(parts);
      case 'unary_operation': {
        const operand = this.term(parts.slice(1));
        return operand && !isUnknown(operand)
          ? made(parts[0]!.text === '!' ? !operand.data : -Number(operand.data))
          : operand;
      }
      case 'for_tuple_expr':
      case 'for_object_expr':
        return this.loop(node);
      default:
        return parts.length === 1 ? this.of(parts[0]) : unknownValue();
    }
  }

  /** The grammar lays a term's steps beside it: `var`, `.a`, `[0]`. */
  private term([first, ...rest]: Node[]): Value | undefined {
    const steps = rest.filter(({ type }) => POSTFIX.includes(type));
    if (first?.type === '(') return this.follow(this.of(rest[0]), steps);
    if (first?.type !== 'variable_expr') return this.follow(this.of(first), steps);
    const bound = this.scope.bound.get(first.text);
    if (bound) return this.follow(bound, steps);
    return this.follow(
      this.scope.lookup(first.text, steps[0]?.lastChild?.text ?? '') ?? unknownValue(),
      steps.slice(1),
    );
  }

  private follow(start: Value | undefined, steps: Node[]): Value | undefined {
    const [step, ...rest] = steps;
    if (!start || !step) return start;
    if (step.type === 'splat') {
      const inner = [...partsOf(step.firstChild!).filter(({ type }) => POSTFIX.includes(type)), ...rest];
      const items = start.data === null ? [] : Array.isArray(start.data) ? start.data : [start];
      return made(items.map((item) => this.follow(item, inner) ?? unknownValue()));
    }
    const [index] = expressionsIn(step.firstChild ?? undefined);
    const key = index ? this.of(index)?.data : step.text.slice(1).trim();
    const isKnown = typeof key === 'string' || typeof key === 'number';
    // The user's key says nothing of what an unknown value is.
    return this.follow(
      isKnown ? memberOf(start, step.type === 'get_attr' || !isUnknown(start) ? key : 0) : unknownValue(),
      rest,
    );
  }

  private binary(parts: Node[]): Value | undefined {
    const at = parts.findIndex((part, position) => position > 0 && !part.isNamed && !'()'.includes(part.type));
    const [left, right] = [this.term(parts.slice(0, at)), this.term(parts.slice(at + 1))];
    // `x != null && x.y` fails in Terraform only where its result would be false.
    return operate(parts[at]?.text ?? '', left ?? unknownValue(), right ?? unknownValue());
  }

  /** An unknown part is filled with an example, so that an ARN or a URL keeps its shape. */
  private template(node: Node, parts: Node[]): Value | undefined {
    const inner = parts.filter(({ type }) => type === 'template_interpolation' || type === 'template_directive');
    if (inner.some(({ type }) => type === 'template_directive')) return unknownValue();
    const isHeredoc = node.type === 'heredoc_template';
    const source = node.text;
    const [start, end] = isHeredoc ? [source.indexOf('\n') + 1, source.lastIndexOf('\n') + 1] : [1, source.length - 1];
    if (inner[0]?.text === source.slice(start, end)) return this.of(expressionsIn(inner[0])[0]);
    const literal = (from: number, to: number): string =>
      isHeredoc ? source.slice(from, to) : unescaped(source.slice(from, to));
    let [text, position] = ['', start];
    for (const part of inner) {
      const { data } = this.of(expressionsIn(part)[0]) ?? unknownValue();
      const filling = data instanceof Unknown ? exampleFor(data.hint) : typeof data === 'object' ? '' : String(data);
      text = (text + literal(position, part.startIndex - node.startIndex) + filling).slice(
        0,
        LIMITS.configValueCharacters,
      );
      position = part.endIndex - node.startIndex;
    }
    return this.written(text + literal(position, end), node);
  }

  private entry(element: Node): [string, Value][] {
    const [key, value] = expressionsIn(element);
    const name = /^[\w-]+$/.test(key?.text ?? '') ? key!.text : this.of(key)?.data;
    return typeof name === 'string' ? [[name, this.of(value) ?? unknownValue(name)]] : [];
  }

  private call(node: Node): Value | undefined {
    const [list] = childrenOfType(node, 'function_arguments');
    const args = expressionsIn(list).map((argument) => this.of(argument));
    const last = childrenOfType(list, 'ellipsis').length > 0 ? args.at(-1)?.data : null;
    const name = node.firstChild!.text;
    const { functions = {} } = this.scope;
    if (Object.hasOwn(functions, name)) {
      const text = args.length > 0 ? (args[0]?.data ?? null) : undefined;
      const result = typeof text === 'string' || text === undefined ? functions[name]!(text) : undefined;
      return result === undefined ? unknownValue() : made(result);
    }
    return callFunction(name, Array.isArray(last) ? [...args.slice(0, -1), ...last] : args);
  }

  private loop(node: Node): Value | undefined {
    const [intro] = childrenOfType(node, 'for_intro');
    const names = childrenOfType(intro, 'identifier').map(({ text }) => text);
    const [condition] = expressionsIn(childrenOfType(node, 'for_cond')[0]);
    const collection = this.of(expressionsIn(intro)[0]);
    const entries = collection && entriesIn(collection);
    if (!entries)
      return collection && isUnknown(collection)
        ? unknownValue('', node.type === 'for_tuple_expr' ? 'list' : 'map')
        : undefined;
    const rows = entries.flatMap((entry) => {
      const bound = names.map((name, at): [string, Value] => [name, entry.at(at - names.length)!]);
      const inner = new Evaluation(binding(this.scope, ...bound), this.spotOf);
      return condition && inner.of(condition)?.data === false
        ? []
        : [expressionsIn(node).map((part) => inner.of(part) ?? unknownValue())];
    });
    if (node.type === 'for_tuple_expr') return made(rows.flat());
    const nameOf = ({ data }: Value): string => (typeof data === 'object' ? 'example' : String(data));
    return made(new Map(rows.map(([key = unknownValue(), value = unknownValue()]) => [nameOf(key), value])));
  }
}

export function evaluate({ expression, spotOf }: Attribute, scope: Scope): Value {
  const value = new Evaluation(scope, spotOf).of(expression) ?? unknownValue();
  return { ...value, spot: value.spot ?? spotOf(expression) };
}
