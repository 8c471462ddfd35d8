// Checks the alert rules with promtool: from PATH, or else from conda-forge.
import { join } from 'node:path';
import { answers, condaForge, run } from '../chaos/support/tools.ts';

const onPath = await answers('promtool', ['--version']);
const promtool = onPath ? 'promtool' : join(await condaForge('prometheus', 'prometheus'), 'bin/promtool');
console.log(await run(promtool, ['check', 'rules', 'ops/alerts.yml']));
console.log(await run(promtool, ['test', 'rules', 'ops/alerts.test.yml']));
