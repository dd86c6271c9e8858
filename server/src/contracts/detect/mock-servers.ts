import { isTestPath } from '../../workspace/file-roles';
import { canonicalRoutes, isParameter, parseAddress, segmentsOf } from '../addresses';
import { ofType, type Detection, type Request, type Route } from '../detections';
import type { Scan } from './scan';

/** Libraries that answer a test's requests in the place of a server. */
const mockLibrary =
  /\bnock\(|["']msw(\/\w+)?["']|axios-mock-adapter|fetch-?mock|HttpTestingController|wiremock|MockWebServer|MockRestServiceServer|MockHttp|\b(respx|requests_mock|httpx_mock|httpretty|aioresponses|gock|httpmock)\b|\bresponses\.(add|activate)\b|Http::fake|\bstub_request\b|\bBypass\./i;

const startsMockServer = (text: string): boolean =>
  mockLibrary.test(text) || (/httptest\.New\w*Server\(/.test(text) && /HandlerFunc\(\s*func\b/.test(text));

/** A test's detections without the requests that its own mock server, or a route of its own, answers. */
export function withoutMockedRequests(scan: Scan, found: Detection[]): Detection[] {
  const requests = ofType(found, 'request');
  if (requests.length === 0 || !isTestPath(scan.key.slice(scan.key.indexOf('/') + 1))) return found;
  const lineOf = ({ site }: Request): string => `${site.key}:${site.line}`;
  const byTestClient = new Set(requests.filter(({ testClient }) => testClient).map(lineOf));
  const hasMock = startsMockServer(scan.textOf());
  // A test may also put the application's own handlers on a router of its own.
  const { graph } = scan.workspace.codebase;
  const isFake = ({ handler = -1 }: Route): boolean => handler < 0 || isTestPath(graph.fileOf(handler).path);
  const ownRoutes = ofType(found, 'route')
    .filter(isFake)
    .flatMap(({ method, path }) => canonicalRoutes(path).map((one) => ({ method, segments: segmentsOf(one) })));
  const isAnsweredHere = (request: Request): boolean => {
    const asked = parseAddress(request.url)?.segments ?? [];
    return ownRoutes.some(
      ({ method, segments }) =>
        (method === request.method || method === 'ANY') &&
        segments.length === asked.length &&
        segments.every((segment, i) => isParameter(segment) || segment === asked[i]),
    );
  };
  const isKept = (request: Request): boolean =>
    (request.testClient !== undefined || (!hasMock && !byTestClient.has(lineOf(request)))) && !isAnsweredHere(request);
  return found.filter((one) => one.type !== 'request' || isKept(one));
}
