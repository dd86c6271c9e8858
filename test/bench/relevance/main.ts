import { measureSearch } from './search';
import { commitTasks, issueTasks, measureTasks } from './tasks';

const sets = {
  search: measureSearch,
  issues: () => measureTasks(issueTasks()),
  typescript: () => measureTasks(commitTasks('typescript')),
  go: () => measureTasks(commitTasks('go')),
};

export async function main(names: string[]) {
  const unknown = names.find((name) => !Object.hasOwn(sets, name));
  if (unknown) throw new Error(`There is no set called ${unknown}. There are: ${Object.keys(sets).join(', ')}.`);
  for (const name of names.length > 0 ? names : Object.keys(sets)) {
    console.log(`\n${name}`);
    await sets[name]();
  }
}
