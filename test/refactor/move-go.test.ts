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

test.each([
  ['func X() int { return Y }\nvar Y = 1\nvar Z = X()', 'the import cycle'],
  ['type T struct{ n int }\nfunc X(t T) int { return t.n }', 'a/a.go:3: n is not exported'],
  ['type T struct{ n int }\nvar X = T{1}', 'fills unexported fields of T by position'],
  ['const (\n\tX = iota\n\tY\n)', 'depend on their order'],
  ['type X struct{}\nfunc (X) is() {}\ntype I interface{ is() }', 'could not implement the unexported method is'],
])('refuses %j', async (code, reason) => {
  expect(await refused(`${module}//- a/a.go\npackage a\n${code}\n`, { symbol: 'X', to: 'b/b.go' })).toContain(reason);
});
