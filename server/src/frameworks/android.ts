import { classSites, type ClassModel, type ClassSites } from './kit/class-sites';
import type { Framework, Provider } from './kit/framework';
import { classEndingIn, classNamed, instanceOf, javaBeans } from './kit/java-beans';
import { hasPath, pathOfType } from './kit/libraries';
import { lookups } from './kit/lookups';
import { xmlElements } from './kit/xml';

const isFromAndroid = hasPath(/^#androidx?\.|^#ViewModelProviders?\b/);

const models = lookups([
  { callee: /^(viewModel|hiltViewModel)$/, from: 'typeArgument', when: isFromAndroid },
  { callee: /^findViewById$/, from: 'typeArgument' },
  { callee: /^get$/, from: 'argument', when: hasPath(/\bViewModelProviders?\b/) },
]);

/** `ViewModelProvider(this)[Dock::class.java]` */
const indexedModels: Provider = {
  typeOf({ kind, target, args }, ev) {
    if (kind !== 'index' || args[0]?.name !== 'java' || !target) return undefined;
    const isProvider = /\bViewModelProvider\b/.test(pathOfType(ev.typeOf(target), ev));
    return isProvider ? ev.argumentsAs(ev.typeOf(args[0]), 'Class')?.at(0) : undefined;
  },
};

/** A name that starts with a dot is relative to the module's namespace, which only a build script may state. */
const model: ClassModel = {
  ...javaBeans,
  typeNamed: (name, from, ev) => instanceOf((name.startsWith('.') ? classEndingIn : classNamed)(name, from, ev)),
};

const namedByAttribute =
  /^(application|activity|service|receiver|provider|instrumentation|fragment|dialog|[\w.]+\.FragmentContainerView)$/;
const classAttributes = ['class', 'tools:context', 'android:targetActivity', 'android:parentActivityName'];

function readResource(text: string, sites: ClassSites): void {
  const elements = xmlElements(text);
  const packageName = elements[0]?.attributes.get('package')?.text ?? '';
  const qualified = (name = ''): string =>
    /^\w+\./.test(name) ? name : packageName + (name.startsWith('.') ? name : `.${name}`);
  const screen = elements[0]?.attributes.get('tools:context');
  for (const { name, at, attributes } of elements) {
    if (name.includes('.')) sites.class({ text: name, at });
    for (const key of namedByAttribute.test(name) ? ['android:name', ...classAttributes] : classAttributes)
      sites.class(attributes.get(key), qualified(attributes.get(key)?.text));
    if (name === 'variable' || name === 'import') sites.class(attributes.get('type'));
    sites.method([screen ? qualified(screen.text) : ''], attributes.get('android:onClick'));
  }
}

const resources = classSites({
  tag: 'android',
  model,
  reads: ({ dialect }, text) => dialect === 'xml' && text.includes('schemas.android.com/apk/res/android'),
  read: readResource,
});

export const android: Framework = {
  name: 'android',
  languages: ['java', 'markup'],
  providers: [models, indexedModels, resources],
};
