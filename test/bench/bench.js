// Usage: npm run bench -- [triage] [small] [redact] [batch] [history] [run]
//   [--megabytes 500] [--runs 3] [--log FILE] [--clone DIR] [--apply SCRIPT]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { ENDINGS, KINDS, writeLargeLog, writeManyLogs, writeSmallLog, writeUnrepeatedLog } from './inputs.js';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    megabytes: { type: 'string', default: '500' },
    runs: { type: 'string', default: '3' },
    log: { type: 'string', multiple: true, default: [] },
    clone: { type: 'string' },
    apply: { type: 'string' },
  },
});

const folder = mkdtempSync(join(tmpdir(), 'tf-triage-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const environment = {
  PATH: process.env.PATH,
  TF_TRIAGE_CACHE: folder,
  NODE: process.execPath,
  CLI: here('../../bin/tf-triage.js'),
  LIBRARY: here('library.js'),
  PEAK: here('peak-memory.cjs'),
  PEAK_FILE: join(folder, 'peak'),
};
const TRIAGE = '"$NODE" -r "$PEAK" "$CLI"';
const hasPanicparse = spawnSync('panicparse', ['-h']).error === undefined;

/** The median time of a shell command, which reads its input from `$1`. */
function measure(command, input = '', runs = Number(options.runs)) {
  const times = Array.from({ length: runs }, () => {
    const start = performance.now();
    const { status } = spawnSync('sh', ['-c', command, 'sh', input], { env: environment, stdio: 'ignore' });
    if (command.includes('$NODE') && status !== 0 && status !== 1) throw new Error(`${command} exited with ${status}`);
    return (performance.now() - start) / 1000;
  });
  const megabytes = command.includes('$PEAK') ? Number(readFileSync(environment.PEAK_FILE, 'utf8')) / 1024 : null;
  return { seconds: times.sort((left, right) => left - right)[runs >> 1], megabytes };
}

const peer = (command, input, runs) => (hasPanicparse ? measure(command, input, runs).seconds : NaN);
const time = (seconds) => (seconds < 0.1 ? `${(seconds * 1000).toFixed(0)} ms` : `${seconds.toFixed(2)} s`);
const cost = ({ seconds, megabytes }) => `${time(seconds)}, ${megabytes.toFixed(0)} MB`;
const ratio = (value) => (Number.isNaN(value) ? 'no peer' : `${value.toFixed(1)}×`);
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);

function heading(title, ...cells) {
  console.log(`\n${title}\n`);
  row(...cells);
  row(...cells.map(() => '---'));
}

/** Yields each kind of log at the given size and at a tenth of it, then the user's own logs. */
function* logs(megabytes) {
  const [path, tenth] = [join(folder, 'large.log'), join(folder, 'tenth.log')];
  for (const kind of Object.keys(KINDS)) {
    writeLargeLog(path, kind, megabytes * 1e6);
    writeLargeLog(tenth, kind, megabytes * 1e5);
    yield { name: kind, path, tenth };
  }
  for (const own of options.log) yield { name: `${basename(own)}, ${(statSync(own).size / 1e6) | 0} MB`, path: own };
}

/** Also yields each TRACE log, and each of the user's own, in forms where no line repeats. */
function* withUnrepeated(all) {
  const path = join(folder, 'unrepeated.log');
  for (const log of all) {
    for (const ending of log.tenth && log.name !== 'TRACE text' ? [] : Object.keys(ENDINGS)) {
      writeUnrepeatedLog(path, log.path, ending);
      yield { name: `${log.name}, with a new ${ending} in each line`, path };
    }
    yield log;
  }
}

const BENCHMARKS = {
  triage() {
    const columns = [
      'Log',
      'panicparse: file, pipe',
      'File',
      'Pipe',
      'Library',
      'Throughput: file, pipe',
      'Against a tenth',
    ];
    heading(`Triage ${options.megabytes} MB`, ...columns);
    for (const { name, path, tenth } of logs(Number(options.megabytes))) {
      const theirs = [peer('panicparse "$1"', path), peer('cat "$1" | panicparse', path)];
      const ours = [measure(`${TRIAGE} "$1"`, path), measure(`cat "$1" | ${TRIAGE}`, path)];
      const library = measure('"$NODE" -r "$PEAK" "$LIBRARY" "$1"', path);
      const ratios = ours.map(({ seconds }, index) => ratio(theirs[index] / seconds));
      const small = tenth && measure(`${TRIAGE} "$1"`, tenth);
      const growth = small ? `${ratio(ours[0].seconds / small.seconds)} (${cost(small)})` : '';
      row(name, theirs.map(time).join(', '), ...[...ours, library].map(cost), ratios.join(', '), growth);
    }
  },

  small() {
    heading('A small log, with a verdict and a trigger', 'Interface', 'Time', 'Against `node -e 0`');
    const path = join(folder, 'small.log');
    writeSmallLog(path, `${path}.config`);
    const commands = {
      '`node -e 0`': 'exec "$NODE" -e 0',
      File: 'exec "$NODE" "$CLI" "$1"',
      'File, with --config': 'exec "$NODE" "$CLI" "$1" --config "$1.config"',
      Pipe: 'cat "$1" | "$NODE" "$CLI"',
      Library: 'exec "$NODE" "$LIBRARY" "$1"',
    };
    const times = Object.entries(commands).map(([name, command]) => [name, measure(command, path, 41).seconds]);
    for (const [name, seconds] of times) row(name, time(seconds), ratio(seconds / times[0][1]));
  },

  redact() {
    const megabytes = Number(options.megabytes) * 0.104;
    heading(
      `Redact ${megabytes.toFixed(0)} MB`,
      'Log',
      'panicparse',
      'File',
      'Pipe',
      "Against panicparse's time",
      'Against a tenth',
    );
    for (const { name, path, tenth } of withUnrepeated(logs(megabytes))) {
      const theirs = peer('panicparse "$1"', path);
      const ours = [measure(`${TRIAGE} redact "$1"`, path), measure(`cat "$1" | ${TRIAGE} redact`, path)];
      const growth = tenth ? ratio(ours[0].seconds / measure(`${TRIAGE} redact "$1"`, tenth).seconds) : '';
      row(name, time(theirs), ...ours.map(cost), ratio(ours[0].seconds / theirs), growth);
    }
  },

  batch() {
    heading('Many small logs', 'Logs', 'panicparse, once a file', 'tf-triage', 'Throughput');
    for (const count of [1000, 10_000]) {
      const path = join(folder, `many-${count}`);
      writeManyLogs(path, count);
      const theirs = peer('for log in "$1"/*; do panicparse "$log"; done', path, 1);
      const ours = measure(`${TRIAGE} "$1"`, path);
      row(count, time(theirs), cost(ours), ratio(theirs / ours.seconds));
    }
  },

  run() {
    if (!options.apply) return console.log('\nGive --apply SCRIPT, which applies from an empty state, to time `run`.');
    heading('run', 'Alone', 'Wrapped', 'Wrapped, with --no-capture');
    const commands = ['"$1"', '"$NODE" "$CLI" run -- "$1"', '"$NODE" "$CLI" run --no-capture -- "$1"'];
    // Taking turns spreads the machine's moods evenly.
    const rounds = Array.from({ length: Number(options.runs) }, () =>
      commands.map((command) => measure(command, options.apply, 1).seconds),
    );
    const medians = commands.map(
      (_, at) => rounds.map((round) => round[at]).sort((left, right) => left - right)[rounds.length >> 1],
    );
    row(...medians.map((seconds) => `${time(seconds)}, ${((seconds / medians[0]) * 100).toFixed(0)}%`));
  },

  history() {
    if (!options.clone) return console.log('\nGive --clone DIR to time `history add`.');
    heading('history add', 'Clone', 'Time');
    row(basename(options.clone), cost(measure(`${TRIAGE} history add "$1"`, options.clone, 1)));
  },
};

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}, median of ${options.runs} runs`);
for (const name of positionals.length > 0 ? positionals : Object.keys(BENCHMARKS)) BENCHMARKS[name]();
