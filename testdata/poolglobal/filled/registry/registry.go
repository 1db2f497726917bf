// Package registry does not import pgx.
package registry

type Orders interface{ Count() int }

var (
	Current, Fake Orders
	hidden        struct{ orders Orders }
	names         = map[string]bool{}
)

func Use(name string, orders Orders) {
	names[name] = true
	set(orders)
}

func set(orders Orders) { hidden.orders = orders }

func Check(orders Orders) { names["checked"] = orders.Count() > 0 }
