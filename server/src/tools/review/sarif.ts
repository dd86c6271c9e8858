import { version } from '../../../../package.json';
import type { Place } from '../../protocol/tool-definition';
import { checks, type Review } from '../../review/model';
import { annotatedOf, pathInCheckout } from './annotated';
import { inert, inertJson } from './text';

const schema = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
/** GitHub shows no more results of one run than this. */
const maxResults = 5000;
const checkoutBase = '%SRCROOT%';

/** In a SARIF message, brackets make a link and braces a placeholder. */
const messageOf = (text: string) => ({
  text: inert(text)
    .replace(/[\\[\]]/g, '\\$&')
    .replace(/[{}]/g, '$&$&'),
});

/** Half a surrogate pair has no encoding. */
const uriOf = (path: string): string => path.replace(/\p{Cs}/gu, '\ufffd').replace(/[^/]+/g, encodeURIComponent);

/** SARIF 2.1.0. A path is relative to the checkout, or to a base that is named after its repository. */
export function renderSarif(review: Review): string {
  const locationOf = (place: Place) => {
    const path = pathInCheckout(review, place);
    const artifactLocation = {
      uri: uriOf(path ?? place.path),
      uriBaseId: path === undefined ? place.repo : checkoutBase,
    };
    return { physicalLocation: { artifactLocation, region: { startLine: Math.max(1, place.line) } } };
  };
  const all = annotatedOf(review);
  const results = all.slice(0, maxResults).map((one) => ({
    ruleId: one.check,
    ruleIndex: Object.keys(checks).indexOf(one.check),
    level: one.level,
    message: messageOf(one.message),
    locations: [locationOf(one)],
    relatedLocations: one.related.map((side, id) => ({ id, ...locationOf(side), message: messageOf(side.message) })),
    partialFingerprints: { 'clew/v1': one.fingerprint },
  }));
  const cut = all.length > maxResults ? [`${all.length - maxResults} more results were left out.`] : [];
  const rules = Object.entries(checks).map(([id, text]) => ({
    id,
    shortDescription: { text },
    fullDescription: { text: `${text}.` },
    help: { text: `${text}. Run clew review with the same base for the whole review.` },
  }));
  const notifications = [...cut, ...review.problems].map((text) => ({ level: 'note', message: messageOf(text) }));
  const run = {
    tool: { driver: { name: 'Clew', semanticVersion: version, rules } },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
    results,
  };
  return inertJson({ $schema: schema, version: '2.1.0', runs: [run] }, 2);
}
