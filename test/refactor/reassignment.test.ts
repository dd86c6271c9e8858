import { testCases } from './support';

const pythonDb = `//- db.py
_db = None
def init():
    global _db
    _db = "connected"
def get_db():
    return _db`;
const javaScriptDb = `let db = null;
function init() { db = 'connected'; }
function getDb() { return db; }`;

testCases(`
=== a Python getter of a reassigned variable
inline get_db
refused: db.py:4: _db is assigned here
${pythonDb}
//- main.py
from db import init, get_db
init()
print(get_db())
=== the same getter within its module
inline get_db
applied: return str(_db)
${pythonDb}
def show():
    return str(get_db())
//- main.py
from db import init, show
init()
print(show())
=== a CommonJS getter
inline getDb
refused: db.js:2: db is assigned here
//- db.js
${javaScriptDb}
module.exports = { init, getDb };
//- main.js
const { init, getDb } = require('./db');
init();
console.log(getDb());
=== an ES module's imports are live
inline getDb
applied: console.log(db)
//- db.mjs
${javaScriptDb}
export { init, getDb };
//- main.mjs
import { init, getDb } from './db.mjs';
init();
console.log(getDb());
=== but a default export is not
inline getDb
refused: db is assigned here
//- db.mjs
${javaScriptDb}
export { init, getDb };
export default db;
//- main.mjs
import { init, getDb } from './db.mjs';
init();
console.log(getDb());
=== a body that assigns
inline next
refused: a.mjs:2: n is assigned here
//- a.mjs
let n = 0;
export const next = () => ++n;
//- main.mjs
import { next } from './a.mjs';
console.log(next(), next());
=== a body that reads its module's exports
inline level
refused: exports would mean something else
//- a.js
exports.value = 1;
const level = () => exports.value;
exports.level = level;
//- main.js
const { level } = require('./a');
console.log(level());
=== a variable that a callback assigns
move get b.js
refused: a.js:2: n is assigned here
//- a.js
let n = 0;
setTimeout(() => { n = 1; });
function get() { return n; }
module.exports = { get };
//- main.js
const { get } = require('./a');
setTimeout(() => console.log(get()), 5);
=== a variable that only a function makes
move get b.py
refused: a.py:3: late is assigned here
//- a.py
def init():
    global late
    late = 1
def get():
    return late
//- main.py
from a import init, get
init()
print(get())
${['a.LEVEL = 2', 'a.LEVEL *= 2', 'a.LEVEL, b = 2, 3', 'setattr(a, "LEVEL", 2)', 'a.__dict__["LEVEL"] = 2']
  .flatMap((assignment) =>
    ['move level b.py', 'inline level', 'move LEVEL b.py', 'inline LEVEL'].map(
      (command) => `=== ${command} past ${assignment}
${command}
refused: main.py:2: LEVEL is assigned here
//- a.py
LEVEL = 1
def level():
    return LEVEL
//- main.py
import a
${assignment}
print(a.level())`,
    ),
  )
  .join('\n')}
=== a constant made from a variable that another module assigns
inline LIMIT
refused: could give another value
//- a.py
BASE = 1
LIMIT = BASE + 1
def limit():
    return LIMIT
//- main.py
import a
a.BASE = 5
print(a.limit())
=== a library that a test replaces in the old module
move now b.py
refused: main.py:3: time is assigned here
//- a.py
from time import time
def now():
    return time()
//- main.py
from unittest import mock
from a import now
with mock.patch("a.time", lambda: 1):
    print(now())
=== a function that a test replaces in its importer
inline one
refused: main.py:3: one is assigned here
//- a.py
def one():
    return 1
//- b.py
from a import one
def two():
    return one() + 1
//- main.py
from unittest import mock
import b
with mock.patch.object(b, "one", lambda: 5):
    print(b.two())
=== an assignment that would become a local
move enable a.py
refused: would no longer reach the variable
//- a.py
ON = False
//- b.py
import a
def enable():
    a.ON = True
//- main.py
import a
from b import enable
enable()
print(a.ON)
=== a copy that would become the variable
move first a.py
refused: a.py:4: n is assigned here
//- a.py
n = 0
def bump():
    global n
    n += 1
//- b.py
from a import n
def first():
    return n
//- main.py
from a import bump
from b import first
bump()
print(first())
=== a variable read through its module moves freely
move level c.py
applied: return a.LEVEL
//- a.py
LEVEL = 1
//- b.py
import a
def level():
    return a.LEVEL
//- main.py
import a
from b import level
a.LEVEL = 2
print(level())
=== a function that takes its module as this
move twice b.js
refused: may be the module
//- a.js
function one() { return 1; }
function twice() { return this.one() * 2; }
module.exports = { one, twice };
//- main.js
const a = require('./a');
console.log(a.twice());
=== a CommonJS cycle in which the exports come too late
move scale b.js
refused: import cycle
//- a.js
const factor = 2;
const os = require('os');
function scale(n) { return n * factor; }
function run() { return scale(factor); }
module.exports = { run };
//- main.js
console.log(require('./a').run());
`);
