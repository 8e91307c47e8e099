import { type ChildProcess, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { setTimeout as pause } from 'node:timers/promises';
import { isatty } from 'node:tty';
import { interrupt } from './launchers.ts';
import { listProcesses, send } from './processes.ts';

/** `timeout` and `npx` each deliver one signal twice. A person who means a second one takes longer than this. */
const SAME_INTERRUPT_MS = 1000;
/** How long to wait for news of whom else a signal reached. */
const WITNESS_MS = 150;
/** GitLab signals the processes of a container one by one, newest first, and waits up to six seconds for each. */
const SAME_SWEEP_MS = 30_000;

/** Whether a person is at the terminal, so that the child needs it too. Under nohup, no stream is a terminal. */
export function isInForeground(): boolean {
  if (process.platform === 'win32') return true;
  if (![0, 1, 2].some(isatty)) return false;
  const [own] = listProcesses(process.pid);
  return own?.group === own?.foregroundGroup;
}

/** Once the command has ended, only a fetch can keep the wrapper waiting. Without it, the triage answers offline. */
function abandonFetches(): void {
  const all = listProcesses();
  // Git's helpers outlive it, and hold its pipe open.
  const family = (pid: number): number[] => [
    pid,
    ...all.flatMap((each) => (each.parent === pid ? family(each.pid) : [])),
  ];
  const fetches = all.filter(
    ({ parent, words }) => parent === process.pid && words[0] === 'git' && words.includes('fetch'),
  );
  for (const pid of fetches.flatMap((fetch) => family(fetch.pid))) send(pid, 'SIGTERM');
}

/** A signal does not say whom else it reached. An idle process does, by dying of it. */
class Witness {
  private diedAt = -Infinity;

  constructor(private readonly place: 'in our group' | 'apart') {
    this.stand();
  }

  /** Each death is told once. */
  diedWithin(milliseconds: number): boolean {
    const { diedAt } = this;
    this.diedAt = -Infinity;
    return performance.now() - diedAt < milliseconds;
  }

  private stand(): void {
    const idler = spawn('cat', { stdio: ['pipe', 'ignore', 'ignore'], detached: this.place === 'apart' });
    idler.on('error', () => undefined).unref();
    (idler.stdin as Socket).unref();
    idler.on('exit', (_, signal) => {
      if (signal === null) return;
      if (signal === 'SIGINT' || signal === 'SIGTERM') this.diedAt = performance.now();
      this.stand();
    });
  }
}

/**
 * Keeps the wrapper alive, and lets each interrupt reach Terraform exactly once: it takes a second as an order to
 * abort, and can lose state. In the foreground the child shares our group, and hears what is sent to all of it.
 * Otherwise it has a group of its own, and hears only what is passed on or sent to every process.
 * Returns a function that waits for the Terraforms that were interrupted, which may outlive their launcher.
 */
export function relayInterrupts(child: () => ChildProcess | undefined, sharesGroup: boolean): () => Promise<unknown> {
  // A hangup would kill Terraform outright, and Node forgets whether nohup had asked to ignore it.
  process.on('SIGHUP', () => undefined);
  if (process.platform === 'win32') {
    // The console tells every process of a Ctrl-C, and Node's only way to signal one kills it.
    process.on('SIGINT', () => undefined);
    return () => Promise.resolve();
  }
  const [inGroup, apart] = [new Witness('in our group'), new Witness('apart')];
  const stopping: Promise<void>[] = [];
  let lastInterrupt = -Infinity;
  async function passOn(signal: NodeJS.Signals): Promise<void> {
    await pause(WITNESS_MS);
    const [wasToGroup, wasToAll] = [inGroup.diedWithin(SAME_INTERRUPT_MS), apart.diedWithin(SAME_SWEEP_MS)];
    const { pid, exitCode, signalCode } = child() ?? {};
    if (exitCode !== null || signalCode !== null) return abandonFetches();
    if (!pid || wasToAll || (wasToGroup && sharesGroup)) return;
    await interrupt(pid, signal, wasToGroup);
  }
  function relay(signal: NodeJS.Signals): void {
    if (performance.now() - lastInterrupt < SAME_INTERRUPT_MS) return;
    lastInterrupt = performance.now();
    stopping.push(passOn(signal));
  }
  process.on('SIGINT', relay).on('SIGTERM', relay);
  process.on('SIGQUIT', () => sharesGroup || child()?.kill('SIGQUIT'));
  return () => Promise.all(stopping);
}
