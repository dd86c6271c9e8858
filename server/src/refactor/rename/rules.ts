/** What a rename must know about each language, beyond what its facts say. */
import { Flag, has, isCallable, isClassLike, type Decl } from '../../facts/facts';
import { words } from '../syntax';

export interface RenameRules {
  identifier: RegExp;
  keywords: ReadonlySet<string>;
  /** A member may be named like a keyword. */
  keywordMembers?: boolean;
  /** No compiler need see a use, and code may reach a member through a string. */
  dynamic?: boolean;
  /** A value fits any type whose members it has. */
  assignsByShape?: boolean;
  /** `{ a }` stands for `{ a: a }`. */
  shorthand?: boolean;
  /** Names that the language, its standard library or a common tool looks for. A rename keeps within one pattern. */
  conventions(decl: Decl): RegExp[];
  /** Bases outside the workspace that call no method of their subclasses by an ordinary name. */
  passiveBases?: RegExp;
  /** Functions, operators and types that take an object and then the name of one of its members. */
  reflection?: RegExp;
  /** The text before and after a name that a comment links to, and that can only mean a declaration. */
  docLink?: [before: RegExp, after: RegExp];
}

const letters = /^[\p{L}_][\p{L}\p{Nd}_]*$/u;
const withDollar = /^[\p{L}_$][\p{L}\p{Nd}_$]*$/u;
const oneOf = (list: string): RegExp[] => [...words(list)].map((name) => new RegExp(`^${name}$`));
const isTopLevel = ({ parent }: Decl): boolean => parent?.kind === 'module';
const link: RenameRules['docLink'] = [/(?:\{@link(?:code|plain)?|@see|@throws)\s+[\w.#]*$/, /^/];

const scriptMembers = oneOf(`constructor prototype toString toJSON valueOf then ng(?:On|After|Do)[A-Z]\\w+
  (?:dis)?connectedCallback attributeChangedCallback observedAttributes componentDid\\w+ componentWillUnmount`);
const pageExports = oneOf(`GET POST PUT PATCH DELETE HEAD OPTIONS getServerSideProps getStaticProps getStaticPaths
  generateMetadata generateStaticParams metadata viewport loader action meta links load actions config middleware
  dynamic revalidate runtime prerender ErrorBoundary`);
const pythonNames = [/^__\w+__$/, /^_[a-z]\w*[a-z]_$/, /^pytest_/];
const pythonGlobals = oneOf('urlpatterns app_name pytestmark Migration Command');
const pythonMembers = oneOf('Meta Config model_config setUp tearDown setUpClass tearDownClass');
const goMethods = oneOf(`String GoString Error Unwrap Is As Format Read Write Close Seek ReadAt WriteAt ReadFrom WriteTo
  ReadByte WriteByte ReadRune WriteString Len Less Swap ServeHTTP RoundTrip Scan Value Lock Unlock
  (?:Unm|M)arshal(?:JSON|Text|Binary|XML|YAML) Gob(?:En|De)code`);
const javaMembers = oneOf(`main toString equals hashCode clone finalize serialVersionUID readObject writeObject
  readResolve writeReplace`);

export const renameRules: Partial<Record<string, RenameRules>> = {
  typescript: {
    identifier: /^#?[\p{L}_$][\p{L}\p{Nd}_$]*$/u,
    keywords: words(`arguments await break case catch class const continue debugger default delete do else enum eval
      export extends false finally for function if implements import in instanceof interface let new null package
      private protected public return static super switch this throw true try typeof undefined var void while with yield`),
    keywordMembers: true,
    dynamic: true,
    assignsByShape: true,
    shorthand: true,
    conventions: (decl) => {
      if (!isTopLevel(decl)) return [/^#/, ...scriptMembers];
      const isPage = /\/(?:pages|routes)\/|\/\+?(?:page|layout|route|server|middleware)\.[\w.]+$/.test(decl.file.path);
      return [/^#/, ...(isPage && has(decl, Flag.Exported) ? pageExports : [])];
    },
    passiveBases: /\b(?:Error|Object)$/,
    reflection: /^(?:spyOn|stub|spy|hasOwn|defineProperty|Pick|Omit|in)$/,
    docLink: link,
  },
  python: {
    dynamic: true,
    identifier: letters,
    keywords: words(`False None True and as assert async await break class continue def del elif else except finally
      for from global if import in is lambda nonlocal not or pass raise return try while with yield`),
    conventions: (decl) => [
      ...pythonNames,
      ...(isTopLevel(decl) ? pythonGlobals : pythonMembers),
      ...(/test[^/]*$/.test(decl.file.path) ? [isClassLike(decl.kind) ? /^Test/ : /^test/] : []),
      ...(/\/settings(?:\/\w+)?\.py$/.test(decl.file.path) && isTopLevel(decl) ? [/^[A-Z\d_]+$/] : []),
    ],
    passiveBases: /\b(?:object|Generic|Protocol|ABC|\w*Enum|NamedTuple|TypedDict|\w*Exception|\w*Error|\w*Warning)$/,
    reflection: /^(?:getattr|setattr|hasattr|delattr|object)$/,
    docLink: [/:(?:class|func|meth|attr|exc|data|obj):`~?[\w.]*$/, /^[`.(]/],
  },
  go: {
    identifier: letters,
    keywords: words(`_ break case chan const continue default defer else fallthrough for func go goto if import
      interface map package range return select struct switch type var`),
    conventions: ({ kind, file }) => {
      if (kind === 'method') return goMethods;
      const tests = file.path.endsWith('_test.go') ? [/^TestMain$/, /^Test/, /^Benchmark/, /^Fuzz/, /^Example/] : [];
      return kind === 'function' ? [/^main$/, /^init$/, ...tests] : [];
    },
    docLink: [/\s\[\*?[\w.]*$/, /^[\w.]*\]/],
  },
  java: {
    identifier: withDollar,
    keywords: words(`_ abstract assert boolean break byte case catch char class const continue default do double else
      enum extends false final finally float for goto if implements import instanceof int interface long native new null
      package private protected public return short static strictfp super switch synchronized this throw throws
      transient true try void volatile while`),
    conventions: ({ parent }) => [...javaMembers, ...(parent?.kind === 'interface' ? [/^value$/] : [])],
    passiveBases: /\b(?:Object|Serializable|Cloneable|Enum|Record)$/,
    docLink: link,
  },
  rust: {
    identifier: letters,
    keywords: words(`_ Self as async await break const continue crate dyn else enum extern false fn for if impl in let
      loop match mod move mut pub ref return self static struct super trait true type unsafe use where while yield`),
    shorthand: true,
    conventions: (decl) => (isTopLevel(decl) ? [/^main$/] : []),
    docLink: [/\[`[\w:]*$/, /^[\w:()]*`\]/],
  },
  c: {
    identifier: /^[A-Za-z_]\w*$/,
    keywords: words(`auto bool break case char const continue default do double else enum extern false float for goto
      if inline int long register restrict return short signed sizeof static struct switch true typedef union unsigned
      void volatile while`),
    conventions: ({ kind }) => (isCallable(kind) ? [/^main$/] : []),
  },
};
