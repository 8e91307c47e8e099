import type { Declaration } from '../config/configuration.ts';
import type { WrittenHollow } from '../config/hollows.ts';
import type { Spot } from '../config/syntax/hcl.ts';
import { commonTo } from '../correlate/guilty-resource.ts';
import type { Candidate, Finding, Hollow, Problem, Resource, Trigger } from '../model/finding.ts';
import { LIMITS } from '../model/limits.ts';
import { mayHaveTrigger, rankHollows } from './rank.ts';

/** What a problem's plan and configuration add to it. */
export type Inspection = Pick<Finding, 'resource' | 'trigger' | 'possibleTriggers' | 'configuration' | 'entrance'>;

export interface Surroundings {
  /** The folder where Terraform ran. */
  folder: string | undefined;
  /** The folder was not named by the user, so it counts only if the log's resource plainly stands in it. */
  isGuess: boolean;
  /** The attributes that the crashing line names, where its source is at hand. */
  sourceNames: string[];
}

interface Suspected {
  candidate: Candidate;
  declaration: Declaration | null;
  hollows: Hollow[];
  /** Without a plan: what may have been empty, for all that the configuration shows. */
  possibleHollows: Hollow[];
}

type Tools = typeof import('../config/tools.ts');

/** The resources of the guilty type or, where the log shows none, the type alone. */
function candidatesOf({ resource, candidates, terragrunt }: Problem): Candidate[] {
  const unit = terragrunt?.unit ?? null;
  const fitting = candidates
    .filter(({ type, mode }) => !resource || (type === resource.type && mode === resource.mode))
    .filter(({ address }) => !resource?.address?.endsWith(']') || address === resource.address)
    .map((candidate) => ({ ...candidate, unit: candidate.unit ?? unit }));
  return fitting.length > 0 || !resource ? fitting : [{ ...resource, unit, operation: null, hollows: null }];
}

/** A plan shows the values as the provider got them, defaults included, so it outranks the configuration. */
async function suspectedIn(
  problem: Problem,
  { folder, isGuess }: Surroundings,
  tools: Tools | null,
): Promise<Suspected[]> {
  const candidates = candidatesOf(problem);
  const fromLog = candidates.map((candidate) => ({
    candidate,
    declaration: null,
    hollows: candidate.hollows ?? [],
    possibleHollows: [],
  }));
  if (!tools || folder === undefined) return fromLog;
  const isOpenTofu = problem.core && problem.core.name === 'opentofu';
  return tools.Configuration.using(folder, isOpenTofu, (configuration) =>
    fromLog.flatMap((suspected): Suspected[] => {
      const { candidate } = suspected;
      const declarations = configuration.find(candidate).filter(({ isWhereLogged }) => !isGuess || isWhereLogged);
      if (declarations.length === 0) return [suspected];
      return declarations.map((declaration) => ({
        candidate,
        declaration,
        hollows: candidate.hollows ?? tools.hollowsIn(declaration.body),
        possibleHollows: candidate.hollows ? [] : tools.possibleHollowsIn(declaration.body),
      }));
    }),
  );
}

const placeOf = ({ file, line }: Spot): { file: string; line: number } => ({ file, line });

function triggerFrom({ kind, path }: Hollow, written: WrittenHollow | null): Trigger {
  const { spot, cause, isDynamic = false, arguments: args = [] } = written ?? {};
  const isElsewhere = cause?.spot && !cause.spot.isDownloaded && cause.input !== undefined;
  return {
    path,
    kind,
    file: spot?.file ?? null,
    line: spot?.line ?? null,
    text: spot?.text ?? null,
    isDynamic,
    isRequired: null,
    shell: written?.shell ?? null,
    nullArguments: kind === 'block' ? args.map(({ name }) => name) : [],
    reference: args[0]?.reference ?? null,
    input: cause?.input ?? null,
    origin: isElsewhere ? { ...placeOf(cause.spot!), text: cause.spot!.text } : null,
  };
}

/** Of those that could have crashed, the ones that had started; and of these, what they share. */
function resourceAmong(suspects: Suspected[], logged: Resource | null): Resource | null {
  const started = suspects.filter(({ candidate }) => candidate.operation !== null);
  const [first, ...others] = (started.length > 0 ? started : suspects).map(({ candidate, declaration }) => ({
    ...candidate,
    ...(declaration && placeOf(declaration.body.spot)),
  }));
  if (!first || others.some(({ type }) => type !== first.type)) return logged;
  const { type, mode, address, file, line } = commonTo([first, ...others]);
  return { type, mode, address, file, line, certainty: logged?.certainty ?? 'likely' };
}

export async function inspect(problem: Problem, surroundings: Surroundings): Promise<Inspection> {
  const isWorthReading = surroundings.folder !== undefined && !problem.refusal && candidatesOf(problem).length > 0;
  const tools = isWorthReading ? await import('../config/tools.ts') : null;
  const all = await suspectedIn(problem, surroundings, tools);
  const types = new Set(all.map(({ candidate }) => candidate.type));
  const { paths, isDecided } = mayHaveTrigger(problem)
    ? rankHollows(
        problem,
        types.size === 1 ? [...types].join() : '',
        {
          seen: all.flatMap(({ hollows }) => hollows),
          possible: all.flatMap(({ possibleHollows }) => possibleHollows),
        },
        surroundings.sourceNames,
      )
    : { paths: [], isDecided: false };

  const hollowAt = (path: string, { hollows, possibleHollows }: Suspected): Hollow | undefined =>
    [...hollows, ...possibleHollows].find((hollow) => hollow.path === path);
  const holders = (path: string): Suspected[] => {
    const certain = all.filter(({ hollows }) => hollows.some((hollow) => hollow.path === path));
    return certain.length > 0 ? certain : all.filter((suspected) => hollowAt(path, suspected));
  };
  const found = paths.slice(0, LIMITS.possibleTriggers).map((path) => {
    const holder = holders(path).find(({ declaration }) => declaration) ?? holders(path)[0]!;
    const [hollow, { declaration }] = [hollowAt(path, holder)!, holder];
    return { hollow, declaration, written: (declaration && tools?.placeOfHollow(declaration.body, hollow)) ?? null };
  });
  const guilty = paths.length > 0 && (isDecided || problem.resource) ? [...new Set(paths.flatMap(holders))] : all;
  const resource = guilty === all && !problem.resource ? null : resourceAmong(guilty, problem.resource);
  // Among siblings with nothing to tell them apart, no one's configuration is the one to show.
  const declaration = found[0]?.declaration ?? (resource?.line ? guilty[0]?.declaration : null);
  const triggers = found.map(({ hollow, written }) => triggerFrom(hollow, written));
  return {
    resource,
    trigger: isDecided ? triggers[0]! : null,
    possibleTriggers: isDecided ? [] : triggers,
    configuration:
      (declaration && tools?.reproductionOf(declaration, problem.component, found[0]?.written ?? null)) ?? null,
    entrance: declaration?.entrance ? placeOf(declaration.entrance) : null,
  };
}
