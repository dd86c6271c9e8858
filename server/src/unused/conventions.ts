/** What languages, frameworks and tools use without a site in the code. Each entry only ever keeps more. */
import type { SourceFile } from '../graph/model';
import { languageNamed } from '../languages';

export interface Conventions {
  /** A file runs only if something loads it, and names leave it only through imports. */
  loadsFiles?: true;
  /** Frameworks find types by their base, their folder or the end of their name. */
  discoversTypes?: true;
  /** A library may call a method of any value that it is handed, with no base type to show it. */
  duckTyped?: true;
  /** Serialisers and templates reach `getTotal` as `total`. */
  beans?: true;
  /** Too little is known of how its types and public functions are found, so only private functions are judged. */
  privateOnly?: true;
  /** Types are looked up by names that are computed, so only functions and methods are judged. */
  keepsTypes?: true;
  /** Top-level names that a runtime or a host calls. */
  entries?: RegExp;
  /** Methods that the language or its usual libraries call. */
  hooks?: RegExp;
  /** Files that are loaded for their path, and whose names are read by whatever loads them. */
  files?: RegExp;
}

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'));

const jvm: Conventions = {
  discoversTypes: true,
  beans: true,
  entries: /^(main|premain|agentmain)$/,
  hooks:
    /^(toString|equals|hashCode|clone|finalize|close|shutdown|valueOf|of|from\w*|provider|(read|write)(Object\w*|Resolve|Replace)|invoke|component\d|iterator|hasNext|next|contains|compareTo|provideDelegate|range\w+|inc|dec|not|unary\w+|(plus|minus|times|div|rem)(Assign)?)$/,
};

const byLanguage: Record<string, Conventions> = {
  typescript: {
    loadsFiles: true,
    duckTyped: true,
    entries: /^(handler|activate|deactivate)$/,
    hooks:
      /^(to[A-Z]\w*|valueOf|then|next|return|throw|handleEvent|dispose|render|fetch|\w+Callback|(ng|on|before|after|component)[A-Z]\w*)$/,
    files: anyOf(
      /(^|\/)(pages|routes|layouts|middleware|plugins|public|static|assets|wwwroot|functions|convex|content|theme|global)\//,
      /(^|\/)(page|layout|route|loading|(global-)?error|(global-)?not-found|forbidden|unauthorized|template|default|middleware|proxy|instrumentation(-client)?|mdx-components|sitemap|robots|manifest|(apple-)?icon|\w+-image|root|routes|entry[.-]\w+|sw|[\w.-]*[wW]orker|preload|polyfills|setup\w*|\+[\w.@]+|(gatsby|cypress)-\w+|\w+file)\.\w+$/,
      /\.(d|conf|config|setup|stories|story|ios|android|native|web|browser|node|server|client|prod|production|dev|development)\.\w+$/,
      /(^|\/)i18n\/request\.\w+$|(^|\/)javascript\/|[_-]controller\.[jt]s$/,
    ),
  },
  python: {
    loadsFiles: true,
    discoversTypes: true,
    duckTyped: true,
    entries: /^(main|app|application|(lambda_)?handler|(create|make)_app|setup|load_\w+_extension|pytest_\w+)$/,
    hooks:
      /^(_\w+_|read\w*|write\w*|close|flush|seek|tell|keys|filter|format|process_\w+|(on|do|visit|resolve|validate|clean)_\w+)$/,
    files: anyOf(
      /(^|\/)(__main__|setup|manage|wsgi|asgi|conf|\w*config|\w*settings|urls|admin|apps|routing|sitecustomize|hooks|\w+file|[\w.]+\.conf)\.py$/,
      /(^|\/)(settings|management|templatetags|alembic|dags|pages|formats)\/|\.pyi$/,
    ),
  },
  go: {
    duckTyped: true,
    entries: /^(main|init)$/,
    hooks:
      /^((Go)?String|Error|Unwrap|Is|As|Format|Len|Less|Swap|Push|Pop|Scan|(Log)?Value|Set|Close|Flush|Hijack|Seek|Header|Timeout|Temporary|IsZero|Validate|ServeHTTP|RoundTrip|TableName|(Read|Write|Marshal|Unmarshal|Gob|Gorm|Before|After)\w*)$/,
  },
  java: jvm,
  kotlin: jvm,
  csharp: {
    discoversTypes: true,
    entries: /^(Main|Program|Startup)$/,
    hooks:
      /^(To[A-Z]\w*|Equals|Get(HashCode|(Async)?Enumerator|Awaiter|Result)|MoveNext\w*|Deconstruct|Add|Select\w*|Where|(Try)?Parse|(Dispose|Invoke|Bind|Handle|Consume)(Async)?|(Configure|ShouldSerialize|On)\w*|Create\w+Builder|Awake|Start|Reset|\w*Update|(Page|Application|Session)_\w+)$/,
  },
  php: {
    discoversTypes: true,
    duckTyped: true,
    beans: true,
    hooks: /^(handle|boot\w*|initialize\w+|scope\w+|register|subscribe|terminate|failed|to[A-Z]\w*)$/,
  },
  ruby: {
    discoversTypes: true,
    duckTyped: true,
    keepsTypes: true,
    hooks:
      /^(initialize\w*|call|each|perform|to_\w+|as_json|inspect|hash|eql\?|coerce|method_\w+|respond_to\w*\?|const_missing|included|extended|inherited|prepended|marshal_\w+)$/,
  },
  rust: { entries: /^main$/ },
  c: { privateOnly: true },
  dart: { entries: /^main$/, hooks: /^(toJson|toString|call|noSuchMethod)$/ },
};

/** Dialects that are programs. Templates, pages and schemas are loaded by name, so all that they hold is kept. */
const judgedDialect =
  /^(typescript|tsx|javascript|vue|svelte|astro|python|go|java|kotlin|scala|csharp|php|ruby|rust|c|cpp|swift|dart|elixir|lua)$/;
const unknown: Conventions = { privateOnly: true, discoversTypes: true };

export const conventionsOf = ({ language }: SourceFile): Conventions | undefined =>
  judgedDialect.test(language) ? (byLanguage[languageNamed(language).name] ?? unknown) : undefined;

/** In any language, tools run these by their place. */
export const toolFile =
  /(^|\/)(\.[^/]+|db\/(migrate|data)|\w*[mM]igrations?|seeds?|seeders|fixtures|scripts?|bin|config)\/|(^|\/)\.[^/]+$|\.(kts|csx|exs|rake|ru)$/;

export const generatedHeader = /@generated|do not (edit|modify)|auto-?generated|code generated/i;

/** Where `discoversTypes` holds. */
export const discoveredName =
  /(Controller|Policy|Listener|Subscriber|Observer|Handler|Middleware|Provider|Plugin|Module|Job|Command|Component|Helper|Mailer|Factory|Seeder|Startup|ViewModel|Configuration|Hub|Test)$/;
export const discoveredFolder =
  /(^|\/)(controllers?|listeners|policies|observers|commands|components|livewire|helpers|mailers|channels|plugins|jobs|concerns)\//i;

/** Decorators and annotations that register nothing. */
export const inertDecorator =
  /^(dataclass|staticmethod|classmethod|cache|lru_cache|(async)?contextmanager|final|[dD]eprecated|Obsolete|SuppressWarnings|Suppress|Nullable|NonNull|NotNull|Override|override|derive|inline|must_use)$/;
export const injected = /^(Service|Repository|Injectable|injectable|Singleton|Slf4j|\w+ArgsConstructor)$/;
/** Library types that do not keep track of their subclasses. */
export const inertBase = /^(object|\w*Exception|\w*Error|(Str|Int)?Enum|TypedDict|NamedTuple|Protocol|ABC|str|int)$/;
/** Calls whose only effect is their result. */
export const pureCall = /^(memo|forwardRef|createContext|freeze|compile|MustCompile|Set|Map|RegExp|frozenset)$/;

/** Code that picks a member by a name that it computes. */
export const reflection =
  /\b(getattr|getmembers|methodcaller|globals|locals|vars|dir|eval|(public_|__)?send(__)?|call_user_func\w*|method_exists|get_class_methods|MethodByName|NumMethod|[gG]et(Declared)?Methods?|getOwnPropertyNames)\b\s*\((?![^,()]*,\s*["']\w+["']\s*[,)])|\b(public_)?send\s+["\w:]|(->|::)[${]|\bthis\s*\[|\bthis as \w+\)\[|\]\s*(\?\.)?\(|\bkeyof\b|\.__dict__/g;

/** Code that loads the files of a folder. */
export const folderLoader =
  /\b(glob\w*|rglob|readdir\w*|require\.context|require(All|Dir\w*)|iter_modules|walk_packages|import_module|__import__|listdir|scandir|iterdir)\s*[(<]|(?<!from \S{1,200} )\b(import|require)\s*\(\s*(?!\s|(\/\*.*?\*\/\s*)?["'][^"']*["']\s*[,)])|\*[\w.-]*(\.[jt]s|\.?\{[.,jtsx]+\})["'`]|\b[aA]uto[lL]oad\b/g;
/** These name every source file, to check or style it and not to run it. */
export const checkerConfig =
  /(^|\/)\.?(tailwind|eslint|prettier|stylelint|jest|vitest|biome|knip|lint-staged|postcss|uno|[tj]sconfig|package|typedoc|lingui|i18next)[^/]*$|(^|\/)\./;
