import { spawn } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { UserError } from '../../model/errors.ts';
import { writing } from '../../system/whole-file.ts';
import { NO_GIT, userEnvironment } from '../clone/git.ts';
import { slugOf, withoutLogin } from './addresses.ts';

/** `percent` is null until the server has counted what it will send. */
export type FetchProgress = (address: string, percent: number | null) => void;

interface MirrorOptions {
  /** Takes commits and trees only, and leaves files to `fetchFiles`. */
  isPartial: boolean;
  onProgress?: FetchProgress;
}

const SETTINGS = [
  // Housekeeping would trip over the files that a partial clone lacks, or run on after we have ended.
  'gc.auto=0',
  'maintenance.auto=false',
  // A pack appears whole or not at all, whereas loose objects arrive one by one.
  'fetch.unpackLimit=1',
  'http.lowSpeedLimit=1',
  'http.lowSpeedTime=60',
];
/** Given here and never stored, so that reading the clone later cannot make git download anything. */
const PARTIAL = ['remote.origin.promisor=true', 'remote.origin.partialclonefilter=blob:none'];
const FETCH = ['fetch', '--progress', '--no-tags', '--no-write-fetch-head', '--recurse-submodules=no'];
const DEFAULT_BRANCH = 'refs/heads/default';
const ATTEMPTS = 3;
const RETRY_MS = 400;
/** What git says of our own clone when files of it have been cut off or lost. */
const DAMAGED = /: not a git repository|corrupt|bad object|bad config|too small|packfile|necessary objects/;

function reasonIn(stderr: string): string {
  const lines = stderr.split(/[\r\n]+/).map((line) => line.trim());
  const complaint =
    lines.find((line) => /^(?:fatal|error):/.test(line)) ?? lines.findLast(Boolean) ?? 'git was stopped';
  return withoutLogin(complaint.replace(/^(?:fatal|error): /, ''));
}

/**
 * A bare clone in the cache, kept up to date through the user's own git. Git moves a ref only once its objects are
 * stored, so a fetch that fails or is killed leaves the clone as sound as it was.
 */
export class Mirror {
  readonly folder: string;

  constructor(
    readonly address: string,
    cacheFolder: string,
    private readonly options: MirrorOptions,
  ) {
    this.folder = join(cacheFolder, 'clones', `${slugOf(address)}${options.isPartial ? '.partial' : ''}.git`);
  }

  /** The clone is only a cache, so a damaged one is made anew. */
  async refresh(): Promise<void> {
    try {
      await this.update();
    } catch (error) {
      if (!(error instanceof UserError && DAMAGED.test(error.message))) throw error;
      writing(this.folder, () => rmSync(this.folder, { recursive: true, force: true }));
      await this.update();
    }
  }

  private async update(): Promise<void> {
    writing(this.folder, () => mkdirSync(this.folder, { recursive: true }));
    await this.git(['init', '--quiet', '--bare', '--template=']);
    await this.git(['symbolic-ref', 'HEAD', DEFAULT_BRANCH]);
    await this.git(['config', 'remote.origin.url', this.address]);
    const filter = this.options.isPartial ? ['--filter=blob:none'] : [];
    await this.git([...FETCH, '--prune', ...filter, 'origin', '+refs/tags/*:refs/tags/*', `+HEAD:${DEFAULT_BRANCH}`]);
  }

  fetchFiles(blobs: string[]): Promise<void> {
    const args = ['-c', 'fetch.negotiationAlgorithm=noop', ...FETCH, '--filter=blob:none', '--stdin', 'origin'];
    return this.git(args, `${blobs.join('\n')}\n`);
  }

  /** Another tf-triage may hold one of git's locks for a moment. */
  private async git(args: string[], input = ''): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      const failure = await this.run(args, input);
      if (failure === null) return;
      if (attempt === ATTEMPTS || !/\block\b|File exists/.test(failure))
        throw new UserError(`cannot fetch ${withoutLogin(this.address)}: ${reasonIn(failure)}`);
      await pause(RETRY_MS * Math.random());
    }
  }

  /** Resolves to null, or to what git said as it failed. */
  private run(args: string[], input: string): Promise<string | null> {
    const { isPartial, onProgress } = this.options;
    const settings = [...SETTINGS, ...(isPartial ? PARTIAL : [])].flatMap((setting) => ['-c', setting]);
    // A host asks for a login when a repository does not exist. Credential helpers still answer.
    const env = { ...userEnvironment(), ...(isPartial && { GIT_TERMINAL_PROMPT: '0' }) };
    const child = spawn('git', [`--git-dir=${this.folder}`, ...settings, ...args], {
      env,
      stdio: ['pipe', 'ignore', 'pipe'],
    });
    child.stdin.on('error', () => undefined).end(input);
    let said = '';
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      said = (said + text.replace(/.*(?:\d% \(|\[new \w+\]).*/g, '')).slice(-4000);
      const percent = /Receiving objects: +(\d+)%/.exec(text)?.[1];
      if (/ objects: /.test(text)) onProgress?.(withoutLogin(this.address), percent ? Number(percent) : null);
    });
    return new Promise((resolve, reject) => {
      child.on('error', () => reject(new UserError(NO_GIT)));
      // Git may get past a damaged pack with only a complaint, and then fail on every file that is asked for.
      child.on('close', (status, signal) => resolve(status === 0 && !DAMAGED.test(said) ? null : signal ? '' : said));
    });
  }
}
