// Builds Formwork when npm installs it from a checkout or a git URL, or packs it.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, rmSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const npm = (command) => execSync(`npm ${command}`, { stdio: 'inherit' });
const { npm_config_global: isGlobal, npm_config_global_prefix: prefix = '', _PACOTE_NO_PREPARE_: gitUrl } = process.env;
const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/formwork');

// For `npm install --global GIT_URL`, npm prepares its temporary clone with a second global install. That leaves the
// build tools out, and puts a link to the clone, which is about to be deleted, in place of the real installation.
if (gitUrl && isGlobal === 'true' && existsSync(installed) && realpathSync(installed) === realpathSync('.')) {
  unlinkSync(installed);
  // The first install may still be unpacking into it.
  mkdirSync(installed, { recursive: true });
  // This runs the script again, which then builds.
  npm('ci --global=false --include=dev');
  rmSync(installed, { recursive: true });
  npm('install --global --install-links --ignore-scripts .');
} else {
  await import('./build-if-stale.js');
}
