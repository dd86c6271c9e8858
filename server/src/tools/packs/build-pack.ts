import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { printShape, trimmed } from '../../contracts/payloads/print';
import { alternativesOf, type Shape } from '../../contracts/payloads/shape';
import { Engine, type EngineOptions, type EngineStatus } from '../../engine/engine';
import { indexSettingsOf } from '../../engine/settings';
import type { SymbolRef } from '../../graph/model';
import { baseNameOf } from '../../languages/kit/paths';
import { parseMemory } from '../../memory/memory-file';
import { commitFiles } from '../../packs/commit-files';
import { isPackName, type ListedContract, type PackSummary } from '../../packs/format';
import { withoutRepo } from '../../packs/graph-tables';
import { PackWriter } from '../../packs/pack-writer';
import { repositoryNameOf } from '../../packs/repository-name';
import { writeCodebase } from '../../packs/write-codebase';
import { InputError } from '../../protocol/input-error';
import { sectionOf } from '../../rules/rule';
import { rulebookOf } from '../../rules/rulebook';
import { attempt } from '../../workspace/errors';
import { excludeMatcher, excludeProblems } from '../../workspace/inventory';
import { searchOf } from '../context/service';
import { contractIndexOf, contractsOf, payloadIndexOf } from '../contracts/service';

/** Deeper levels of a shape are left out beyond this. */
const maxShapeFields = 200;

export interface PackOptions extends Pick<EngineOptions, 'parser' | 'threads'> {
  name?: string;
  /** In place of the version in its manifest. */
  release?: string;
  withSource?: boolean;
  exclude?: string[];
  onProgress?: (status: EngineStatus) => void;
}

export interface BuiltPack {
  bytes: Buffer;
  summary: PackSummary;
  /** The files from which a secret was taken. */
  masked: string[];
}

/** Packs the commit that a checkout is at. Its engine is a new one, which sees no cache, library or setting. */
export async function buildPack(root: string, options: PackOptions = {}): Promise<BuiltPack> {
  const { name = await repositoryNameOf(root), withSource = true, exclude = [], parser, threads } = options;
  if (!isPackName(name))
    throw new InputError(
      `${JSON.stringify(name)} cannot be a pack's name, which must suit a folder. Give one with --name.`,
    );
  for (const problem of excludeProblems(exclude)) throw new InputError(`In --exclude, ${problem}.`);
  const { texts, masked, ...commit } = await commitFiles(root, excludeMatcher(exclude));
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'clew-pack-'));
  const given = { name, root: path.join(home, 'repositories', name), texts };
  const engine = await Engine.open({
    roots: [],
    given,
    home,
    settings: { libraries: false },
    saves: false,
    parser,
    threads,
  });
  const out = await PackWriter.create();
  try {
    if (options.onProgress) engine.onProgress(options.onProgress);
    await engine.catchUp();
    await engine.derive([searchOf(engine).index]);
    const contracts = await writeContracts(out, engine);
    const guides = [...writeRules(out, engine), ...writeMemories(out, texts)];
    const scanned = contractIndexOf(engine).scans;
    const summary = writeCodebase(out, engine, {
      ...{ name, ...commit, release: options.release, withSource, texts, contracts, guides },
      units: deployedNames(engine),
      segments: searchOf(engine).index.segments,
      maxFileBytes: indexSettingsOf({}).maxFileBytes,
      scanOf: (key) => scanned.of(key),
    });
    return { bytes: out.finish(summary), summary, masked };
  } finally {
    out.close();
    await engine.close();
    fs.rmSync(home, { recursive: true, force: true });
  }
}

/** The services that its manifests deploy, and those whose addresses they hand out. */
const deployedNames = (engine: Engine): string[] =>
  (contractIndexOf(engine).topology?.specs ?? []).flatMap(({ units, settings }) => [
    ...units.flatMap(({ names, image }) => (image ? [...names, baseNameOf(image).replace(/[:@].*/, '')] : [])),
    ...settings.flatMap(
      ({ unit, value }) => (unit && /(?<=^\w+:\/\/)[\w-]+|^[\w-]+(?=[\w.-]*:\d)/.exec(value)?.[0]) || [],
    ),
  ]);

async function writeContracts(out: PackWriter, engine: Engine): Promise<ListedContract[]> {
  const { contracts, unserved = [] } = await contractsOf(engine);
  const idOf = (symbol: SymbolRef): string | null => (symbol < 0 ? null : withoutRepo(engine.graph.idOf(symbol)));
  for (const { id, kind, role, origin, site, symbol, handler } of contracts)
    out.insert('contracts', [id, kind, role, origin, site.path, site.line, idOf(symbol), idOf(handler)]);
  const providers = contracts.filter(
    ({ role, kind, origin }) => role === 'provider' && kind !== 'env' && origin !== 'test',
  );
  payloadIndexOf(engine)
    .payloadsOf(providers)
    .forEach((payloads, i) => {
      const { id, site } = providers[i];
      for (const [part, shape] of Object.entries(payloads as Record<string, Shape | undefined>)) {
        if (shape && alternativesOf(shape).some(({ is }) => is !== 'unknown'))
          out.insert('shapes', [id, site.path, site.line, part, printShape(trimmed(shape, maxShapeFields))]);
      }
    });
  const around = ({ key, line }: { key: string; line: number }): SymbolRef => {
    const file = engine.graph.file(key);
    return (file && engine.graph.symbolAt(file, line)) ?? -1;
  };
  // A call that is unserved here is a request once its server is known.
  const doubtful = unserved.map(({ id, site }) => ({
    id,
    role: 'consumer' as const,
    origin: 'code',
    symbol: around(site),
    handler: -1,
  }));
  return [...contracts.filter(({ external }) => !external), ...doubtful].map(
    ({ id, role, origin, symbol, handler }) => ({
      ...{ id, role, origin },
      symbols: [symbol, handler].flatMap((one) => idOf(one) ?? []),
    }),
  );
}

/** Returns the paths of their files. */
function writeRules(out: PackWriter, engine: Engine): string[] {
  return rulebookOf(engine).rules.map((rule) => {
    out.insert('rules', [rule.path, rule.line, sectionOf(rule), rule.text]);
    return rule.path;
  });
}

/** Returns the paths of their files. */
function writeMemories(out: PackWriter, texts: ReadonlyMap<string, string | undefined>): string[] {
  const files = [...texts].filter(([file]) => /^\.clew\/memories\/[^/]+\.md$/.test(file));
  for (const [file, text = ''] of files) {
    const memory = attempt(() => parseMemory(text));
    if (!memory || memory.retired) continue;
    const anchors = memory.anchors.flatMap(({ symbol, path, contract }) => symbol ?? path ?? contract ?? []);
    out.insert('memories', [
      baseNameOf(file).slice(0, -'.md'.length),
      memory.kind,
      memory.text,
      JSON.stringify(anchors),
    ]);
  }
  return files.map(([file]) => file);
}
