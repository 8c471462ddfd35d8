// Adds up the JUnit reports that the suites wrote, for the last line of a CI run.
import { existsSync, readdirSync, readFileSync } from 'node:fs';

const files = existsSync('reports') ? readdirSync('reports').filter((name) => name.endsWith('.xml')) : [];
const suites = files.flatMap((name) => readFileSync(`reports/${name}`, 'utf8').match(/<testsuite [^>]*>/g) ?? []);
const total = (attribute) => suites.reduce((sum, suite) => sum + Number(suite.match(` ${attribute}="(\\d+)"`)[1]), 0);

const failed = total('failures') + total('errors');
const skipped = total('skipped');
console.log(`${total('tests') - total('failures') - skipped} passed, ${failed} failed, ${skipped} skipped`);
