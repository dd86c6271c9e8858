const testFolder = /(^|\/)(tests?|__tests__|__mocks__|__fixtures__|specs?|e2e|testdata|cypress|[\w.-]+[._-]tests)\//i;
const testSourceSet = /(^|\/)src\/(\w+Test|testFixtures)\//;
const testName = /([._-](test|tests|spec|cy)\.\w+|\.(test|spec)-d\.ts|(^|\/)(test_[^/]*|tests?\.\w+|conftest\.py))$/;
const testClass = /[a-z\d](Tests?|TestCase|IT)\.(java|kt|scala|cs|php|swift)$|[a-z\d](Spec|Suite)\.(kt|scala)$/;

/** Whether a path, relative to its repository, is named as tests and their fixtures are. */
export function isTestPath(path: string): boolean {
  // A folder under a production source set is a package, whatever its name.
  const inTestFolder = testFolder.test(path.replace(/(^|\/)src\/main\/.*/, '$1')) || testSourceSet.test(path);
  return inTestFolder || testName.test(path) || testClass.test(path);
}

const generatedFolder = /(^|\/)(generated|__generated__|_generated|generated-sources|genproto|src-gen)\//i;
const generatedName = new RegExp(
  `(${[
    String.raw`[._-](generated|gen)\.\w+`,
    String.raw`\.pb(\.gw|\.validate|grpc|enum|json)?\.\w+`,
    String.raw`_pb2(_grpc)?\.pyi?`,
    String.raw`_pb\.(d\.ts|[cm]?[jt]s|rb)`,
    String.raw`\.(g|freezed)\.dart`,
    String.raw`\.(g|[dD]esigner)\.cs`,
    String.raw`(Grpc|OuterClass)\.(java|cs)`,
    String.raw`\.min\.[cm]?js`,
    String.raw`(^|/)zz_generated[^/]*`,
  ].join('|')})$`,
);

/** Whether a path, relative to its repository, is named as a code generator's output is. */
export function isGeneratedPath(path: string): boolean {
  return generatedFolder.test(path) || generatedName.test(path);
}
