import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { evaluate, newBudget, type Scope } from './evaluate/expressions.ts';
import { ModuleInstance } from './evaluate/instance.ts';
import { memberOf, type Value } from './evaluate/values.ts';
import { Module, type Workspace } from './module.ts';
import type { Attribute, Block } from './syntax/hcl.ts';
import { subfoldersOf, UNIT_FILE } from './whereabouts.ts';

/** Terragrunt leaves this in the folder of a download where it runs Terraform. */
const MANIFEST = '.terragrunt-module-manifest';
const DEEPEST_MODULE = 8;

/** The copy that Terragrunt ran last. */
function cachedCopy(unit: string): string | null {
  const copies: string[] = [];
  let folders = [join(unit, '.terragrunt-cache')];
  for (let depth = 0; depth < DEEPEST_MODULE; depth++) {
    folders = folders.flatMap(subfoldersOf);
    copies.push(...folders.filter((folder) => existsSync(join(folder, MANIFEST))));
  }
  const ranAt = (copy: string): number => statSync(join(copy, MANIFEST)).mtimeMs;
  return copies.sort((left, right) => ranAt(right) - ranAt(left))[0] ?? null;
}

/** The nearest folder, from this one up, that holds the name. */
function holderOf(name: string, folder: string): string | undefined {
  if (existsSync(join(folder, name))) return folder;
  return folder === dirname(folder) ? undefined : holderOf(name, dirname(folder));
}

/** The functions with which a unit, or a file in `parent` that it includes, says where things are. */
function pathFunctions(unit: string, parent: string): Scope['functions'] {
  const repository = holderOf('.git', unit);
  return {
    dirname: (path) => path && dirname(path),
    get_terragrunt_dir: () => unit,
    get_parent_terragrunt_dir: () => parent,
    get_repo_root: () => repository,
    get_path_to_repo_root: () => repository && (relative(unit, repository) || '.'),
    path_relative_from_include: () => relative(unit, parent) || '.',
    find_in_parent_folders(name = UNIT_FILE) {
      const holder = holderOf(name, dirname(unit));
      return holder && join(holder, name);
    },
  };
}

/** Terragrunt's files have locals of their own. Whatever else they refer to is known only by running it. */
function scopeOf(file: Block, functions?: Scope['functions']): Scope {
  const scope: Scope = { lookup, functions, bound: new Map(), budget: newBudget() };
  function lookup(root: string, name: string): Value | undefined {
    const local = root === 'local' ? file.all('locals')[0]?.attributes.get(name) : undefined;
    return local && evaluate(local, scope);
  }
  return scope;
}

/** The file or folder that an argument names, if there is one. */
function pathIn(workspace: Workspace, unit: string, file: Block, attribute: Attribute | undefined): string | null {
  const functions = pathFunctions(resolve(unit), dirname(resolve(workspace.root, file.spot.file)));
  const text = attribute && evaluate(attribute, scopeOf(file, functions)).data;
  return typeof text === 'string' && existsSync(resolve(unit, text)) ? resolve(unit, text) : null;
}

/** A unit's own file and those that it includes, in the order in which their settings win. */
function filesOf(workspace: Workspace, unit: string): Block[] {
  const own = new Module(workspace, unit, false).file(UNIT_FILE);
  const included = own?.all('include').map(({ attributes }) => {
    const path = pathIn(workspace, unit, own, attributes.get('path'));
    return path === null ? null : new Module(workspace, dirname(path), false).file(basename(path));
  });
  return [own, ...(included?.reverse() ?? [])].flatMap((file) => (file?.isSound ? [file] : []));
}

/** The root module that a unit runs, with its inputs; and the folder where `init` put its modules. */
export function openUnit(workspace: Workspace, unit: string): { root: ModuleInstance; initialised: string } {
  const files = filesOf(workspace, unit);
  const inputs = files.flatMap((file) =>
    file.attributes.has('inputs') ? evaluate(file.attributes.get('inputs')!, scopeOf(file)) : [],
  );
  const inputOf = (name: string): Value | undefined => inputs.map((all) => memberOf(all, name)).find(Boolean);

  const sourceIn = (file: Block): Attribute | undefined => file.all('terraform')[0]?.attributes.get('source');
  const naming = files.find(sourceIn);
  const source = naming && sourceIn(naming);
  const copy = cachedCopy(unit);
  const folder = naming ? (pathIn(workspace, unit, naming, source) ?? copy ?? unit) : unit;
  const isDownloaded = folder === copy;
  const entrance = isDownloaded ? (inputs[0]?.spot ?? source?.spotOf(source.expression) ?? null) : null;
  return {
    root: new ModuleInstance(new Module(workspace, folder, isDownloaded), inputOf, entrance),
    initialised: copy ?? unit,
  };
}
