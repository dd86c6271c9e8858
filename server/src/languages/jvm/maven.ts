import { XMLParser } from 'fast-xml-parser';
import type { Project } from '../kit/evaluation';
import { nearest } from '../kit/paths';
import type { Artifact } from './artifacts';

type Xml = Partial<Record<string, unknown>>;

/** Only a cycle has more parents, or properties defined through more others. */
const maxSteps = 10;
const parser = new XMLParser({ parseTagValue: false, processEntities: false });

const elementOf = (value: unknown): Xml => (typeof value === 'object' && value !== null ? (value as Xml) : {});
const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');
const listOf = (value: unknown): Xml[] => [value ?? []].flat().map(elementOf);
const dependenciesIn = (holder: unknown): Xml[] => listOf(elementOf(elementOf(holder).dependencies).dependency);

function pomAt(key: string, project: Project): Xml {
  return project.cached(`jvm pom ${key}`, () => {
    try {
      return elementOf(elementOf(parser.parse(project.readText(key) ?? '')).project);
    } catch {
      // A build file that is being edited names no artifact until it is whole again.
      return {};
    }
  });
}

/** A POM and those of its parents that are in the workspace. */
function lineageOf(key: string, project: Project): Xml[] {
  const lineage = [pomAt(key, project)];
  while (lineage.length < maxSteps) {
    const { artifactId, groupId } = elementOf(lineage[lineage.length - 1].parent);
    const isParent = (other: string): boolean => {
      const pom = pomAt(other, project);
      return pom.artifactId === artifactId && (pom.groupId ?? elementOf(pom.parent).groupId) === groupId;
    };
    const parent = artifactId
      ? nearest(project.filesNamed('pom.xml').filter(isParent), key, (other) => other).at(0)
      : undefined;
    if (parent === undefined) break;
    lineage.push(pomAt(parent, project));
  }
  return lineage;
}

export function readPom(key: string, project: Project): Artifact {
  const lineage = lineageOf(key, project);
  const [pom] = lineage;
  const parent = elementOf(pom.parent);
  const own: Xml = {
    'project.groupId': pom.groupId ?? parent.groupId,
    'project.version': pom.version ?? parent.version,
    'project.parent.groupId': parent.groupId,
    'project.parent.version': parent.version,
  };
  const property = (name: string): string =>
    textOf([own, ...lineage.map((each) => elementOf(each.properties))].find((all) => all[name])?.[name]);
  const expand = (value: unknown): string => {
    let text = textOf(value);
    for (let step = 0; step < maxSteps && text.length < 200; step++)
      text = text.replace(/\$\{([^}]+)}/, (written, name: string) => property(name) || written);
    return text.includes('${') ? '' : text;
  };
  const coordinatesOf = (dependency: Xml): string => `${expand(dependency.groupId)}:${expand(dependency.artifactId)}`;
  const managed = lineage.flatMap((each) => dependenciesIn(each.dependencyManagement));
  const dependencies = new Map<string, string>();
  for (const holder of lineage.flatMap((each) => [each, ...listOf(elementOf(each.profiles).profile)])) {
    for (const dependency of dependenciesIn(holder)) {
      const coordinates = coordinatesOf(dependency);
      const version = dependency.version ?? managed.find((other) => coordinatesOf(other) === coordinates)?.version;
      if (!dependencies.has(coordinates)) dependencies.set(coordinates, expand(version));
    }
  }
  const coordinates = pom.artifactId
    ? [coordinatesOf({ groupId: own['project.groupId'], artifactId: pom.artifactId })]
    : [];
  return { key, coordinates, version: expand(own['project.version']), dependencies };
}
