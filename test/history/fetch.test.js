import { chmodSync, readdirSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cli, startCli, until } from '../support/cli.js';
import { folderWith } from '../support/files.js';
import { serveGit } from '../support/git-server.js';
import { go } from './repository.js';
import { GUARDED, logOf, source, widget } from './widget.js';

const FIX = source({ expand: GUARDED });
const ONE_LINE = /^(?:tf-triage: fetching .*\n)?tf-triage: [^\n]*; answering without it\n$/;

async function setUp(repository = widget().release('1.1.0', 'Fix panic (#12)', FIX)) {
  const server = await serveGit(repository);
  const cwd = folderWith({ 'crash.log': logOf(repository) });
  const options = { cwd, env: server.env };
  async function triage(...flags) {
    const { stdout, stderr, status } = await cli(['crash.log', '-f', 'json', ...flags], options);
    return { ...JSON.parse(stdout).findings[0], stderr, status };
  }
  return { repository, server, options, triage, cache: join(server.env.HOME, '.cache/tf-triage/history') };
}

describe('--fetch', () => {
  test('is suggested, and nothing is asked of the network without it', async () => {
    const { server, options } = await setUp();
    expect((await cli(['crash.log'], options)).stdout).toContain('add --fetch');
    expect(server.requests).toEqual([]);
  });

  test("answers through the user's git, shows the source, and is remembered offline", async () => {
    const { server, triage } = await setUp();
    const fetched = await triage('--fetch');
    expect(fetched.verdict).toMatchObject({ status: 'fixed', release: '1.1.0' });
    expect(fetched.sourceExcerpt.lines).toHaveLength(7);
    expect(fetched.stderr).toBe('tf-triage: fetching https://github.com/acme/terraform-provider-widget\n');
    server.requests = [];
    expect(await triage()).toMatchObject({ verdict: fetched.verdict, stderr: '' });
    expect(server.requests).toEqual([]);
  });

  test('takes no file that the stack does not need', async () => {
    const repository = widget().release('1.1.0', 'Fix panic', { ...FIX, 'docs/logo.txt': 'large' });
    const { triage, cache } = await setUp(repository);
    await triage('--fetch');
    const clone = join(cache, 'clones', readdirSync(join(cache, 'clones'))[0]);
    const objects = repository.git('-C', clone, 'cat-file', '--batch-all-objects', '--batch-check');
    expect(objects).toContain(repository.git('rev-parse', `HEAD:${Object.keys(FIX)[0]}`).trim());
    expect(objects).not.toContain(repository.git('rev-parse', 'HEAD:docs/logo.txt').trim());
  });

  test.each([/^HEAD$/, /\.pack$/, /\.idx$/, /^config$/])('clones anew when its %s has been cut off', async (name) => {
    const { triage, cache, repository } = await setUp(widget());
    await triage('--fetch');
    for (const file of readdirSync(join(cache, 'clones'), { recursive: true, withFileTypes: true })) {
      if (!name.test(file.name)) continue;
      chmodSync(join(file.parentPath, file.name), 0o600);
      truncateSync(join(file.parentPath, file.name), 3);
    }
    repository.release('1.1.0', 'Fix panic', FIX);
    expect(await triage('--fetch')).toMatchObject({
      stderr: expect.not.stringContaining('cannot'),
      verdict: { release: '1.1.0' },
    });
  });

  test('is abandoned when run is cancelled after its command has ended', async () => {
    const { server, options } = await setUp();
    server.fault = 'stall';
    const { child, done } = startCli(['run', '--fetch', '--', 'sh', '-c', 'cat crash.log; exit 3'], options);
    await until(() => server.hasStalled);
    child.kill('SIGTERM');
    expect(await done).toMatchObject({ status: 3, stderr: expect.stringContaining('git was stopped; answering') });
  });

  test('sees a fix being merged, and then released', async () => {
    const { repository, triage } = await setUp(widget());
    expect((await triage('--fetch')).verdict).toMatchObject({ status: 'unchanged', isMerged: false });
    repository.commit('Fix panic', FIX);
    expect((await triage('--fetch')).verdict).toMatchObject({ status: 'unchanged', isMerged: true });
    repository.release('1.1.0');
    expect((await triage('--fetch')).verdict).toMatchObject({ status: 'fixed', release: '1.1.0' });
  });

  test('explains a name that a release removed', async () => {
    const provider = (...names) => ({
      'widget/provider.go': go(
        'func Provider() *schema.Provider {\n  return &schema.Provider{ResourcesMap: map[string]*schema.Resource{\n    "widget_a": resourceA(),\n  }}\n}',
        `func resourceA() *schema.Resource {\n  return &schema.Resource{\n    Schema: map[string]*schema.Schema{\n${names.map((name) => `      "${name}": {},\n`).join('')}    },\n  }\n}`,
      ),
    });
    const repository = widget()
      .release('1.1.0', 'Add', provider('port', 'size'))
      .release('2.0.0', 'Drop', provider('port'));
    const { options, triage } = await setUp(repository);
    writeFileSync(
      join(options.cwd, 'crash.log'),
      '- Installed acme/widget v2.0.0\nError: Unsupported argument\n\n  on main.tf line 2, in resource "widget_a" "a":\n   2:   size = 1\n\nAn argument named "size" is not expected here.\n',
    );
    expect((await triage('--fetch')).schemaChange).toMatchObject({ change: 'removed', release: '2.0.0' });
  });

  test.each(['refuse', 'cut'])(
    'a server that will %s: one line, the offline answer, and a sound cache',
    async (fault) => {
      const { server, triage } = await setUp();
      server.fault = fault;
      expect(await triage('--fetch')).toMatchObject({
        status: 1,
        verdict: { status: 'unknown' },
        stderr: expect.stringMatching(ONE_LINE),
      });
      server.fault = null;
      expect((await triage('--fetch')).verdict.release).toBe('1.1.0');
      server.fault = 'refuse';
      expect(await triage('--fetch')).toMatchObject({
        verdict: { release: '1.1.0' },
        stderr: expect.stringMatching(ONE_LINE),
      });
    },
  );

  test('a fetch that is killed spoils nothing', async () => {
    const { server, options, triage } = await setUp();
    server.fault = 'stall';
    const { child, done } = startCli(['crash.log', '--fetch'], { ...options, detached: true });
    await until(() => server.hasStalled);
    process.kill(-child.pid, 'SIGKILL');
    await done;
    server.fault = null;
    expect((await triage('--fetch')).verdict.release).toBe('1.1.0');
  });

  test('several at once leave a sound cache', async () => {
    const { triage } = await setUp();
    const all = await Promise.all(Array.from({ length: 4 }, () => triage('--fetch')));
    for (const { verdict, stderr } of all) expect(verdict.release ?? stderr).toMatch(/^1\.1\.0$|answering without it/);
    expect((await triage('--fetch')).verdict.release).toBe('1.1.0');
  });

  test('a cut-off cache is passed over, and fetched anew', async () => {
    const { triage, cache } = await setUp();
    await triage('--fetch');
    for (const name of readdirSync(join(cache, 'fetched'))) truncateSync(join(cache, 'fetched', name), 200);
    expect(await triage()).toMatchObject({ status: 1, verdict: { status: 'unknown' } });
    expect((await triage('--fetch')).verdict.release).toBe('1.1.0');
  });

  test('so is a clone whose packs are damaged', async () => {
    const { triage, cache } = await setUp();
    await triage('--fetch');
    const packs = join(cache, 'clones', readdirSync(join(cache, 'clones'))[0], 'objects/pack');
    for (const name of readdirSync(packs).filter((each) => each.endsWith('.pack'))) truncateSync(join(packs, name), 30);
    expect((await triage('--fetch')).verdict.release).toBe('1.1.0');
  });

  test('a cache that cannot be written costs only the fetch', async () => {
    const { options } = await setUp();
    const env = { ...options.env, TF_TRIAGE_CACHE: join(options.cwd, 'crash.log') };
    expect(await cli(['crash.log', '--fetch'], { ...options, env })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('in expandRules'),
      stderr: expect.stringMatching(ONE_LINE),
    });
  });

  test('a log cannot choose another host, but the user can', async () => {
    const { repository, server, options, triage } = await setUp();
    const log = logOf(repository)
      .replace(/- Installed.*\n/, '')
      .replaceAll('github.com', 'git.example.com');
    writeFileSync(join(options.cwd, 'crash.log'), log);
    expect((await triage('--fetch')).stderr).toContain('name one with --source URL');
    expect(server.requests).toEqual([]);
    expect((await triage('--fetch', '--source', server.url)).verdict.release).toBe('1.1.0');
  });
});

test.each([
  ['OWNER/NAME', () => 'acme/terraform-provider-widget'],
  ['a URL', ({ url }) => url],
])('history add takes %s, and history update follows it', async (_, address) => {
  const { repository, server, options, triage } = await setUp(widget());
  expect((await cli(['history', 'add', address(server)], options)).stdout).toMatch(/^Indexed widget up to 1\.0\.0/);
  expect((await cli(['history', 'update'], options)).stdout).toBe('widget is up to date at 1.0.0\n');
  repository.release('1.1.0', 'Fix panic', FIX);
  server.fault = 'refuse';
  expect(await cli(['history', 'update'], options)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^tf-triage: cannot fetch .*\n$/),
  });
  expect((await triage()).verdict.status).toBe('unchanged');
  server.fault = null;
  expect((await cli(['history', 'update'], options)).stdout).toMatch(/^Indexed widget up to 1\.1\.0/);
  expect((await triage()).verdict.release).toBe('1.1.0');
});
