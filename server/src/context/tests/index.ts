export { commandsFor } from './commands';
export { isTestCode, testsAmong, type TestFile } from './nearby';
export { selectTests, type SelectedTest, type TestSelection } from './select';
