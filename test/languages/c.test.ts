import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extractFacts } from '../../server/src/extract/extractor';
import { preprocess } from '../../server/src/languages/c/preprocess';
import { expectEdges } from '../support/markers';

describe('C', () => {
  test('a call through a header ends at the definition, and statics stay in their file', () =>
    expectEdges({
      'meter/include/dial.h': 'int read_dial(void);\nint only_announced(void);',
      'meter/src/dial.c': 'static int clamp(int v) { return v; }\nint read_dial(void) { return 1; }',
      'meter/tests/fake.c': 'int read_dial(void) { return 0; }',
      'meter/src/main.c': `#include <dial.h> // => imports meter/include/dial.h
        static int clamp(int v);
        int main(int (*read_it)(void)) {
          read_dial(); // -> src/dial.c#read_dial (inferred)
          only_announced(); // -> dial.h#only_announced
          read_it(); // -> none
          return clamp(1); // -> main.c#clamp
        }
        static int clamp(int v) { return v; }`,
    }));

  test('the included header decides between namesakes', () =>
    expectEdges({
      'app/left.h': 'static inline int turn(void) { return 1; }',
      'app/right.h': 'static inline int turn(void) { return 2; }',
      'app/all.h': '#include "right.h"',
      'app/main.c': '#include "all.h"\nint main(void) { return turn(); } // -> right.h#turn',
    }));

  test('a definition that cannot be told from another stays unproved', () =>
    expectEdges({
      'app/heap.h': 'void *take(int size);',
      'app/a/first.c': 'void *take(int size) { return 0; }',
      'app/b/second.c': 'void *take(int size) { return 0; }',
      'app/main.c': '#include "heap.h"\nint main(void) { take(1); } // -> ?take',
    }));

  test("another platform's stand-in for a standard function is not the target", () =>
    expectEdges({
      'app/compat.h': '#ifdef _MSC_VER\n#define snprintf own_snprintf\n#endif',
      'app/mock/alloc.c': 'void *malloc(int size) { return 0; }',
      'app/main.c': '#include "compat.h"\nint main(void) { snprintf(malloc(1)); } // -> none',
    }));

  test('of alternatives the usual one is the target, and calls in all of them count', () =>
    expectEdges({
      'app/main.c': `#ifdef _WIN32
        static int nap(void) { return 1; }
        static int rest(void) { return nap(); } // -> nap
        #else
        static int nap(void) { return 2; }
        #endif
        static int old(void) { return 0; }
        int main(void) {
        #ifndef _WIN32
          if (nap()) { // -> nap~2 (inferred)
        #else
          if (old()) { // -> old
        #endif
          }
        #if 0
          old(); // -> none
        #endif
        }`,
    }));

  test('function pointers in structs are followed through typedefs, unions and macros', () =>
    expectEdges({
      'io/ops.h': `typedef struct port port;
        typedef struct { int (*open)(void); port *(*next)(void); } ops_t;
        struct port { const ops_t *ops; union { struct { int (*tick)(void); } timer; }; };
        #define AS_PORT(p) ((struct port *)(p))`,
      'io/serial.c': `#include "ops.h"
        static int serial_open(void) { return 0; } // => overrides ops_t.open
        static const ops_t serial = { .open = serial_open };
        int open(void) { return 0; }
        int run(port *ports, void *raw) {
          ports[1].ops->open(); // -> ops_t.open
          (*ports->ops->next)()->timer.tick(); // -> ops_t.next, port.tick
          return AS_PORT(raw)->ops->open(); // -> AS_PORT, ops_t.open
        }`,
    }));

  test('macros around and in place of declarations hide nothing', () =>
    expectEdges({
      'os/core.c': `int work(void) { return 0; }
        API_EXPORT int __init __printf(1, 2) start(char __user *text) __acquires(lock) { return work(); } // -> work
        #define TWICE() (work() + work()) // -> work
        #define GETTER(field) static int get_##field(void) { return 0; }
        GETTER(size)
        SYSCALL_DEFINE1(stop, int, work_id)
        {
          for_each_task(task) {
            min_t(unsigned long, start(0), get_size()); // -> start, get_size
          }
          return TWICE(); // -> TWICE
        }
        int again(void) { return sys_stop(1); } // -> sys_stop
        module_init(start); // => references start`,
    }));

  test('source files that include each other share their statics', () =>
    expectEdges({
      'app/table.h': 'static int find(void);',
      'app/table.c': 'static int find(void) { return hash(); } // -> main.c#hash (inferred)',
      'app/main.c': `#include "table.h"
        #include "table.c"
        static Step next;
        static int hash(void) { return next(); } // -> next~2
        static int next(void) { return find(); } // -> table.c#find
        int NS(scan)(int depth) { return NS(scan)(1); } // -> scan`,
    }));

  test('a header is read as C++ only if its code is', async () => {
    const languageOf = async (text) => (await extractFacts('a.h', text)).dialect;
    expect(await languageOf('namespace a { int f(); }')).toBe('cpp');
    expect(
      await languageOf('/* like std::vector */\n#ifdef __cplusplus\ntemplate <class T> T f();\n#endif\nint new;'),
    ).toBe('c');
  });

  test('a table of hardware registers is left out, and says so', async () => {
    const table = Array.from({ length: 501 }, (_, i) => `#define REG_${i} 0x${i}\n`).join('');
    const facts = await extractFacts('regs.h', `${table}#define READ(r) load(r)`);
    expect(facts.decls.slice(1).map(({ name }) => name)).toEqual(['READ']);
    expect(facts.problem).toMatch(/501 macros/);
  });

  test('preprocessing any text keeps every offset and line', () => {
    const pieces = [
      ...'( ) { } [ ] ; , = : :: < > * " \' /* */ // \\ 0 a struct enum class template static int MACRO_NAME __init R"( é'.split(
        ' ',
      ),
      ...['\n', '\r\n', ' ', '\n#if A\n', '\n#if (\n', '\n#else\n', '\n#endif\n', '\n#define M(a) ', '\n#include '],
    ];
    const lineEnds = (text) => [...text.matchAll(/\n/g)].map(({ index }) => index);
    const property = fc.property(
      fc.array(fc.constantFrom(...pieces), { maxLength: 60, size: 'max' }),
      fc.boolean(),
      (parts, cplusplus) => {
        const text = parts.join(' ');
        const { source } = preprocess(text, cplusplus);
        expect([source.length, lineEnds(source)]).toEqual([text.length, lineEnds(text)]);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});
