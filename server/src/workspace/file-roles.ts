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

const stubName =
  /\.pb(\.\w+)?\.(go|cc|h)$|\.pbgrpc\.dart$|_pb2(_grpc)?\.pyi?$|_pb\.(d\.ts|[cm]?[jt]s|rb)$|(Grpc(Kt)?|OuterClass)\.(java|cs|kt)$|\.connect\.go$|(_connectweb|_pb_service|ServiceClientPb)\.[jt]s$/;
/** Some generators give a script the plain name of its proto file, so only the folder tells. */
const stubFolder = /(^|\/)(protos?|genproto|pb)\/.*\.[jt]s$/;
const generatedFolder = /(^|\/)(generated|__generated__|_generated|generated-sources|genproto|src-gen)\//i;
const generatedName =
  /([._-](generated|gen)|\.pb(enum|json)?)\.\w+$|\.(g|freezed)\.dart$|\.(g|[dD]esigner)\.cs$|(^|\/)zz_generated[^/]*$/;
const toolOutput = /([.-]lock(\.json|\.yaml)?|\.(map|snap|svg)|(^|\/)go\.sum)$/;

/** Whether a path, relative to its repository, is named as the code generated from a proto file is. */
export const isProtoStubPath = (path: string): boolean => stubName.test(path) || stubFolder.test(path);

export const isMinifiedPath = (path: string): boolean => /\.min\.([cm]?js|css)$/.test(path);

/** Whether a path, relative to its repository, is named as the output of a generator or another tool is. */
export const isGeneratedPath = (path: string): boolean =>
  [generatedFolder, generatedName, stubName, toolOutput].some((pattern) => pattern.test(path)) || isMinifiedPath(path);
