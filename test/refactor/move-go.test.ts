import { expect, test } from 'vitest';
import { refactorings } from './support';

const { applied, refused } = refactorings();
const module = '//- go.mod\nmodule example.com/r\n\ngo 1.21\n';

const shop = `${module}//- cart/cart.go
package cart

import (
\t"fmt"
\t"strings"
)

const (
\t// sep parts names.
\tsep  = "+"
\tNone = ""
)

// Cart holds names.
type Cart struct{ names []string }

func (c *Cart) Add(name string) { c.names = append(c.names, name) }

func Version() string { return fmt.Sprint(1) + sep }

func (c Cart) String() string { return strings.Join(c.names, sep) }
//- main.go
package main

import (
\t"fmt"

\tc "example.com/r/cart"
)

func main() {
\tbasket := c.Cart{}
\tbasket.Add("a")
\tbasket.Add("b")
\tfmt.Println(basket, c.Version())
}
`;

test('a type takes its methods to a new package, and what it uses is exported', async () => {
  expect(await applied(shop, { symbol: 'Cart', to: 'basket' })).toMatchInlineSnapshot(`
    "
    //- basket/cart.go
    package basket

    import (
    	"strings"

    	"example.com/r/cart"
    )

    // Cart holds names.
    type Cart struct{ names []string }

    func (c *Cart) Add(name string) { c.names = append(c.names, name) }

    func (c Cart) String() string { return strings.Join(c.names, cart.Sep) }
    //- cart/cart.go
    package cart

    import (
    	"fmt"
    )

    const (
    	// Sep parts names.
    	Sep  = "+"
    	None = ""
    )

    func Version() string { return fmt.Sprint(1) + Sep }
    //- main.go
    package main

    import (
    	"fmt"

    	"example.com/r/basket"
    	c "example.com/r/cart"
    )

    func main() {
    	basket := basket.Cart{}
    	basket.Add("a")
    	basket.Add("b")
    	fmt.Println(basket, c.Version())
    }
    Note: sep is now Sep, since another package uses it.
    "
  `);
});

test('an entry of a group moves within its package', async () => {
  expect(await applied(shop, { symbol: 'sep', to: 'cart/marks.go' })).toMatchInlineSnapshot(`
    "
    //- cart/cart.go
    package cart

    import (
    	"fmt"
    	"strings"
    )

    const (
    	None = ""
    )

    // Cart holds names.
    type Cart struct{ names []string }

    func (c *Cart) Add(name string) { c.names = append(c.names, name) }

    func Version() string { return fmt.Sprint(1) + sep }

    func (c Cart) String() string { return strings.Join(c.names, sep) }
    //- cart/marks.go
    package cart

    // sep parts names.
    const sep = "+"
    "
  `);
});

test('a function moves into the package that uses it', async () => {
  expect(await applied(shop, { symbol: 'Version', to: 'main.go' })).toMatchInlineSnapshot(`
    "
    //- cart/cart.go
    package cart

    import (
    	"strings"
    )

    const (
    	// Sep parts names.
    	Sep  = "+"
    	None = ""
    )

    // Cart holds names.
    type Cart struct{ names []string }

    func (c *Cart) Add(name string) { c.names = append(c.names, name) }

    func (c Cart) String() string { return strings.Join(c.names, Sep) }
    //- main.go
    package main

    import (
    	"fmt"

    	c "example.com/r/cart"
    )

    func main() {
    	basket := c.Cart{}
    	basket.Add("a")
    	basket.Add("b")
    	fmt.Println(basket, Version())
    }

    func Version() string { return fmt.Sprint(1) + c.Sep }
    Note: sep is now Sep, since another package uses it.
    "
  `);
});

test('a member that is parted from its use is exported, and its namesake is not', async () => {
  const fixture = `${module}//- a/a.go
package a

type Box struct{ size int }
type Bag struct{ size int }

func New() (Box, Bag) { return Box{size: 1}, Bag{size: 2} }

func Size(box Box) int { return box.size }
//- main.go
package main

import "example.com/r/a"

func main() {
\tbox, _ := a.New()
\tprint(a.Size(box))
}
`;
  expect(await applied(fixture, { symbol: 'Size', to: 'b' })).toContain('return Box{Size: 1}, Bag{size: 2}');
});

test('a constant leaves a group that counts, and the others keep their values', async () => {
  const fixture = `${module}//- main.go
package main

import "fmt"

const (
\tA uint8 = 1 << iota
\t// B is second.
\tB
\tC
)

func main() { fmt.Println(A, B, C) }
`;
  const changed = await applied(fixture, { symbol: 'B', to: 'b.go' });
  expect(changed).toContain('// B is second.\nconst B uint8 = 1 << 1\n');
  expect(changed).toContain('iota\n\t_\n\tC\n)\n\nfunc main');
});

test.each([
  ['func X() int { return Y }\nvar Y = 1\nvar Z = X()', 'the import cycle'],
  [
    'type T struct{ n int }\nfunc (t T) N() {}\nfunc X(t T) int { return t.n }',
    'a/a.go:2: another package would use n, and the name N is taken',
  ],
  ['type T struct{ n int; A int `json:"a"` }\nvar X = T{1, 2}', 'could change how the type is printed or encoded'],
  ['type X struct{}\nfunc (X) is() {}\ntype I interface{ is() }', 'could not implement the unexported method is'],
])('refuses %j', async (code, reason) => {
  expect(await refused(`${module}//- a/a.go\npackage a\n${code}\n`, { symbol: 'X', to: 'b/b.go' })).toContain(reason);
});
