import { expect, test } from 'vitest';
import { meets } from '../../server/src/languages/python/distributions';
import { expectEdges } from '../support/markers';
import { openWorkspace } from '../support/workspace';

const shapes = `
class Cart:
    def total(self): ...
    @classmethod
    def open(cls):
        return cls()
    @property
    def bill(self) -> "Optional[Bill]": ...
    def __enter__(self):
        return self
class Bill:
    def total(self): ...
`;
const withShapes = (code: string) =>
  expectEdges({
    'shop/shop/__init__.py': '',
    'shop/shop/shapes.py': shapes,
    'shop/shop/use.py': `from .shapes import *\n${code}`,
  });

test('what a decorator makes of a function, and what it passes to one', () =>
  withShapes(`
from typing import Callable, Concatenate, ParamSpec, TypeVar
F = TypeVar("F")
P = ParamSpec("P")
def billed(name: str) -> Callable[[Callable], Bill]: ...
def noted(f: F) -> F: ...
def with_cart(f: Callable[Concatenate[Cart, P], int]) -> Callable[P, int]: ...
def vague(f): ...
@noted
@billed("a")
@with_cart
@noted
def pay(cart, other):
    cart.total()  # -> Cart.total (inferred)
    other.total()  # -> ?total
@vague
@billed("b")
@with_cart
@vague
def refund(cart):
    cart.total()  # -> ?total
def run():
    pay.total()  # -> Bill.total (inferred)
    refund.total()  # -> ?total
`));

test('assignments, properties, context managers and containers', () =>
  withShapes(`
def run(bills: dict[str, Bill], anything):
    item = Cart.open()
    item.total()  # -> Cart.total (inferred)
    item = item.bill
    item.total()  # -> Bill.total (inferred)
    with Cart() as cart:
        cart.total()  # -> Cart.total (inferred)
    [bill.total() for _, bill in bills.items()]  # -> Bill.total (inferred)
    sorted(bills.values(), key=lambda bill: bill.total())  # -> Bill.total (inferred)
    later = None  # type: Bill
    later.total()  # -> Bill.total
    anything.total()  # -> ?total
    "text".total()  # -> none
    if isinstance(anything, Bill):
        anything.total()  # -> Bill.total
    match anything:
        case Cart(bill=found):
            found.total()  # -> Bill.total (inferred)
`));

test('fields, generics and the order of bases', () =>
  withShapes(`
import asyncio
from typing import Generic, TypeVar, Type
T = TypeVar("T")
class Box(Generic[T]):
    def __init__(self, item: T):
        self.item = item
def make(kind: Type[T]) -> T: ...
async def load() -> Bill: ...
class Base:
    def save(self): ...
class Left(Base): ...
class Right(Base):
    def save(self): ...
class Both(Left, Right):
    def save(self):  # => overrides Base.save, overrides Right.save
        super().save()  # -> Right.save
        super(Right, self).save()  # -> Base.save
Box(Bill()).item.total()  # -> Box, Bill, Bill.total (inferred)
make(Cart).total()  # -> make, Cart.total
asyncio.run(load()).total()  # -> load, Bill.total
`));

test('src layouts, __all__, submodules, and the later wildcard', () =>
  expectEdges({
    'shop/src/shop/__init__.py': 'from .first import *\nfrom .second import *\nfrom . import deep',
    'shop/src/shop/first.py': '__all__ = ["tax", "fee"]\ndef tax(): ...\ndef fee(): ...\ndef hidden(): ...',
    'shop/src/shop/second.py': 'def fee(): ...',
    'shop/src/shop/deep/__init__.py': '',
    'shop/src/shop/deep/rates.py': 'def rate(): ...',
    'shop/src/shop/json.py': 'def loads(): ...',
    'shop/tests/test_shop.py': `import json, shop.deep.rates
shop.tax()  # -> tax
shop.fee()  # -> second.py#fee
shop.hidden()  # -> ?hidden
shop.deep.rates.rate()  # -> rate
json.loads()  # -> none`,
  }));

test('a requirement that the checkout does not meet is noted', async () => {
  const workspace = await openWorkspace({
    'lib/setup.py': 'setup(\n  name="Money_Kit",\n  version="1.4.0",\n)',
    'lib/money/__init__.py': 'def tax(): ...',
    'shop/requirements.txt': 'money-kit>=2,<3  # pinned\n',
    'shop/use.py': 'from money import tax\ntax()',
  });
  const file = workspace.engine.graph.file('shop/use.py');
  expect(file?.notes).toEqual([
    { about: 'lib/', text: 'shop asks for money-kit >=2,<3, but the checkout in lib is 1.4.0.' },
  ]);
  await workspace.close();
});

test.each([
  ['1.4.2', '~=1.4.0', true],
  ['1.5.0', '~=1.4.0', false],
  ['1.5', '==1.*', true],
  ['0.3.0', '^0.2', false],
  ['2.0', '>=1,!=2.0.0', false],
  ['', '>=9', true],
])('%s meets %s: %s', (version, specifiers, verdict) => expect(meets(version, specifiers)).toBe(verdict));

test('fields are used by keywords and by getattr', () =>
  withShapes(`
class Line:
    count: int
class Till:
    def __init__(self, count):
        self.count = 0
line = Line(count=1)  # => references Line.count
Till(count=1)  # => none
getattr(line, "count")  # => references line, references Line.count (inferred)
`));

test("an annotation does not see its function's names", () =>
  expectEdges({
    'shop/days.py': `
class date:
    def iso(self): ...
def show(date: date) -> date:
    date.iso()  # -> date.iso
show(1).iso()  # -> show, date.iso
`,
  }));
