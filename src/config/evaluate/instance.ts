import type { Node } from 'web-tree-sitter';
import { Module } from '../module.ts';
import { type Attribute, Block, childrenOfType, type Spot } from '../syntax/hcl.ts';
import { binding, evaluate, newBudget, pairOf, type Scope } from './expressions.ts';
import {
  entriesIn,
  isEmpty,
  isUnknown,
  made,
  maskedIfSecret,
  memberOf,
  Unknown,
  unknownValue,
  type Value,
} from './values.ts';

/** The call of a type constraint, such as `list(…)`, with its arguments. */
function constraintOf(type: Node | undefined): { keyword: string; args: Node[] } {
  const call = type?.firstChild?.type === 'function_call' ? type.firstChild : undefined;
  const args = childrenOfType(childrenOfType(call, 'function_arguments')[0], 'expression');
  return { keyword: (call?.firstChild ?? type)?.text ?? '', args };
}

/** One instance of a module: its files, and the values that it was called with. */
export class ModuleInstance {
  readonly scope: Scope;
  private readonly known = new Map<string, Value>();

  constructor(
    readonly module: Module,
    private readonly inputOf: (name: string) => Value | undefined,
    /** The user's own line through which this module is used, if the module itself is downloaded. */
    readonly entrance: Spot | null = null,
    budget = newBudget(),
  ) {
    this.scope = { lookup: (root, name) => this.lookup(root, name), bound: new Map(), budget };
  }

  /** The scope of one instance of a resource or a module call. `key` is as in its address. */
  scopeIn(block: Block, key: string): Scope {
    const name = key.replace(/^\["?|"?\]$|^\./g, '');
    const forEach = block.attributes.get('for_each');
    if (!forEach) return binding(this.scope, ['count', made(new Map([['index', made(Number(name) || 0)]]))]);
    const collection = evaluate(forEach, this.scope);
    const pairs = entriesIn(collection)?.map(([index, value]) =>
      Array.isArray(collection.data) ? pairOf(value, value) : pairOf(index, value),
    );
    const named = pairs?.find((pair) => memberOf(pair, 'key')?.data === name) ?? (key === '' ? pairs?.[0] : undefined);
    return binding(this.scope, ['each', named ?? pairOf(made(name || 'example'), unknownValue())]);
  }

  private lookup(root: string, name: string): Value | undefined {
    if (root !== 'var' && root !== 'local') return undefined;
    const key = `${root}.${name}`;
    if (!this.known.has(key)) {
      // A value that refers to itself stays unknown.
      this.known.set(key, unknownValue(name));
      this.known.set(key, maskedIfSecret(root === 'var' ? this.variable(name) : this.local(name), name));
    }
    return this.known.get(key);
  }

  private local(name: string): Value {
    const blocks = this.module.blocks(['locals'], name).filter(({ isSound }) => isSound);
    const attribute = blocks.map(({ attributes }) => attributes.get(name)).findLast(Boolean);
    return attribute ? evaluate(attribute, this.scope) : unknownValue(name);
  }

  private variable(name: string): Value {
    const { attributes = new Map<string, Attribute>() } = this.module.block('variable', name) ?? {};
    const [fallback, type] = [attributes.get('default'), attributes.get('type')];
    const says = (flag: string, value: string): boolean => attributes.get(flag)?.expression.text === value;
    const given = this.inputOf(name);
    const value =
      given && !(given.data === null && says('nullable', 'false')) ? given : fallback && evaluate(fallback, this.scope);
    // Under another key, a sensitive value could pass for a setting.
    if (!value || isUnknown(value) || (says('sensitive', 'true') && !isEmpty(value)))
      return unknownValue(
        value?.data instanceof Unknown && value.data.hint ? value.data.hint : name,
        constraintOf(type?.expression).keyword,
      );
    return { ...(type ? this.conformed(value, type) : value), input: value.input ?? name };
  }

  /** Fills in the optional attributes that a type constraint declares, which are null unless it gives a default. */
  private conformed(value: Value, { expression, spotOf }: Attribute): Value {
    const { keyword, args } = constraintOf(expression);
    const { data } = value;
    const [inner, fallback] = args.map((argument) => ({ expression: argument, spotOf }));
    if (!inner || this.scope.budget.steps-- <= 0) return value;
    if (keyword === 'optional')
      return this.conformed(data === null && fallback ? evaluate(fallback, this.scope) : value, inner);
    if (Array.isArray(data)) return { ...value, data: data.map((item) => this.conformed(item, inner)) };
    if (!(data instanceof Map)) return value;
    if (keyword === 'map')
      return { ...value, data: new Map([...data].map(([key, item]) => [key, this.conformed(item, inner)])) };
    const fields = childrenOfType(inner.expression.firstChild?.firstChild ?? undefined, 'object_elem').map(
      (field): [string, Value] => {
        const [key, type] = childrenOfType(field, 'expression');
        const member = data.get(key!.text) ?? { ...value, data: null };
        return [key!.text, type ? this.conformed(member, { expression: type, spotOf }) : member];
      },
    );
    return { ...value, data: new Map([...data, ...fields]) };
  }
}
