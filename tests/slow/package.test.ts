// The package as others install it: from a tarball, and from a git address.
import { execFileSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { freePort, Product } from '../support/product.ts';
import { templatePath } from '../support/scans.ts';

const root = mkdtempSync(path.join(os.tmpdir(), 'mnemora-test-'));
// Without what `npm test` tells its children, which would point npm back at this checkout.
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_|INIT_CWD|NODE_ENV)/.test(name) || /registry|cafile|cache/.test(name),
    ),
  ),
  XDG_CACHE_HOME: path.join(root, 'cache'),
};
const run = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();
afterAll(() => rmSync(root, { recursive: true }));

function tarball() {
  return path.join(root, run('.', 'npm', 'pack', '-s', '--pack-destination', root));
}

function gitAddress() {
  const repository = path.join(root, 'repository');
  for (const file of run('.', 'git', 'ls-files', '-co', '--exclude-standard')
    .split('\n')
    .filter(existsSync))
    cpSync(file, path.join(repository, file));
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['-c', 'user.name=Test', '-c', 'user.email=test@example.org', 'commit', '-qm', 'Test'],
  ])
    run(repository, 'git', ...args);
  return `git+file://${repository}`;
}

test.each([
  ['a tarball', tarball],
  ['a git address', gitAddress],
])('from %s, it analyses and starts, and keeps its data outside the package', async (_, source) => {
  const folder = path.join(root, source.name);
  mkdirSync(folder);
  writeFileSync(path.join(folder, 'package.json'), '{}');
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', source());
  const installed = () =>
    readdirSync(path.join(folder, 'node_modules/mnemora'), { recursive: true });
  const before = installed();

  run(
    folder,
    'npx',
    '--no',
    'mnemora',
    'analyze',
    templatePath(),
    '--out',
    'result',
    '--age',
    '70',
  );
  expect(JSON.parse(readFileSync(path.join(folder, 'result/result.json'), 'utf8')).prediction).toBe(
    'cn',
  );

  const product = new Product(await freePort(), {}, folder);
  product.env = { ...env, PORT: product.env.PORT };
  onTestFinished(() => product.remove());
  await product.launch('npx', '--no', 'mnemora', 'start');
  expect(await (await fetch(product.setupLink)).text()).toContain('/assets/');
  expect(readdirSync(path.join(folder, 'mnemora-data'))).toContain('encryption-key.txt');
  expect(installed()).toEqual(before);
});
