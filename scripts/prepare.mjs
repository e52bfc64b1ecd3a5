// npm runs this to build a clone. It is JavaScript so that an old Node can run it and report the required version.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

if (Number.parseInt(process.versions.node, 10) < 26) {
  console.error(`context-skills requires Node.js 26 or later, but this is ${process.versions.node}.`);
  process.exit(1);
}
const { npm_config_global, npm_config_install_links } = process.env;
if (npm_config_global === 'true' && npm_config_install_links !== 'true' && /git-clone\w+$/.test(process.cwd())) {
  console.error('To install globally from a git URL, add --install-links. Without it, npm leaves a dead link.');
  process.exit(1);
}
if (!existsSync('node_modules/esbuild'))
  execSync('npm ci --global=false --include=dev --ignore-scripts', { stdio: ['ignore', 2, 2] });
execSync('npm run --silent build', { stdio: 'inherit' });
