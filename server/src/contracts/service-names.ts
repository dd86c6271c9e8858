import { baseNameOf, folderOf, repoOf } from '../languages/kit/paths';
import { groupBy } from '../protocol/group-by';
import { isTestPath } from '../workspace/file-roles';

/** Folders that are a part of the service around them, even with a manifest or a Dockerfile of their own. */
const partFolder = /^(src|source|html|main|docker|deploy(ment)?s?|build|ci|scripts?|gen(proto|erated)?|\..*)$/i;
/** Folders that only gather services. */
const groupFolder = /^(src|services|apps|packages|libs|modules|cmd)$/;
/** What project templates and Compose files call anything. */
const placeholder = /^(my-?(app|project)|(vite|nuxt|next|react)-(app|project)|app|demo|example|root|source|src|main)$/i;
const roleName = /^(app|api|web|server|backend|frontend|dev|prod|test|worker)$/i;

const pathOf = (key: string): string => key.slice(repoOf(key).length + 1);

/** The folder that a team thinks of as the service: `cart` for `cart/src`, `cart/tests` and `cart/docker`. */
export function homeOf(root: string): string {
  let home = root;
  while (home.includes('/') && (partFolder.test(baseNameOf(home)) || isTestPath(`${pathOf(home)}/`)))
    home = folderOf(home);
  return home;
}

/** The name that a manifest gives its package, without a scope. */
export function nameInManifest(key: string, text: string): string | undefined {
  const file = baseNameOf(key);
  if (/\.[cf]sproj$/.test(file)) return file.replace(/\.\w+$/, '');
  const written = file.endsWith('.json')
    ? /^\s*\{[^{}]*?"name"\s*:\s*"([^"]*)"/.exec(text)
    : file === 'pom.xml'
      ? /<artifactId>([^<]*)</.exec(text.slice(text.indexOf('</parent>') + 1))
      : /\.(toml|yaml|cfg)$/.test(file)
        ? /^name[ \t]*[=:][ \t]*["']?([^\s"']*)/m.exec(text)
        : undefined;
  const name = baseNameOf(written?.[1] ?? '');
  return /^\w[\w.-]{0,60}$/.test(name) && !placeholder.test(name) ? name : undefined;
}

/** What is known of one service. */
export interface Naming {
  home: string;
  isDeployed: boolean;
  hasManifest: boolean;
  /** What Compose, Kubernetes or its own configuration calls it. */
  declared?: string;
  packageName?: string;
}

/** Gives each service the name that its team uses, and no two the same. */
export class ServiceNames {
  private readonly names = new Map<string, string>();
  private readonly homes: Map<string, string>;
  private readonly taken = new Set<string>();
  /** The repositories whose root only holds services and is none itself. */
  private readonly monorepos = new Set<string>();
  private readonly isOneRepo: boolean;

  constructor(services: readonly Naming[]) {
    const byRepo = groupBy(services, ({ home }) => repoOf(home));
    this.isOneRepo = byRepo.size === 1;
    for (const [repo, all] of byRepo) {
      const root = all.find(({ home }) => home === repo);
      const inside = all.filter((one) => one !== root && (one.isDeployed || !root?.hasManifest));
      if (!root?.isDeployed && inside.length > 1) this.monorepos.add(repo);
    }
    const named = services.filter(({ home }) => !this.monorepos.has(home));
    const inRepo = (home: string, name: string | undefined): string | undefined => name && `${repoOf(home)}/${name}`;
    const choices: ((service: Naming) => string | undefined)[] = [
      ({ home, declared = '' }) =>
        home.includes('/')
          ? undefined
          : declared && !roleName.test(declared) && !byRepo.has(declared)
            ? declared
            : home,
      ({ home, declared }) => (home.includes('/') ? declared : home),
      ({ home, declared }) => inRepo(home, declared),
      ({ packageName }) => packageName,
      ({ home }) => baseNameOf(home),
      ({ home }) => inRepo(home, baseNameOf(home)),
    ];
    for (const choose of choices) {
      const unnamed = named.filter(({ home }) => !this.names.has(home));
      for (const [name, [first, ...rivals]] of groupBy(unnamed, (service) => choose(service) ?? '')) {
        if (name !== '' && rivals.length === 0 && !this.taken.has(name)) this.names.set(first.home, name);
        this.taken.add(name);
      }
    }
    this.homes = new Map([...this.names].map(([home, name]) => [name, home]));
  }

  homeNamed(name: string): string | undefined {
    return this.homes.get(name);
  }

  /** Undefined for what a monorepo keeps outside its services, unless it is code, which goes by its folder. */
  of(home: string, key: string, isCode: boolean): string | undefined {
    if (!this.monorepos.has(home)) return this.names.get(home) ?? home;
    if (!isCode || /\.config\.\w+$/.test(key)) return undefined;
    const folders = folderOf(key).split('/').slice(1);
    const path = folders.slice(0, folders.findIndex((name) => !groupFolder.test(name)) + 1).join('/');
    const name = path.replace(/^src\//, '');
    if (name === '') return this.taken.has(home) ? `${home}/` : home;
    return this.isOneRepo && !this.taken.has(name) ? name : `${home}/${path}`;
  }
}
