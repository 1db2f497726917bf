package cache

import (
	"reflect"
	"testing"
)

func TestDecodersAreReused(t *testing.T) {
	type entry struct {
		Names []string
		Next  *struct{ Sizes map[string]int }
	}
	for _, want := range []entry{{Names: []string{"a", "b"}}, {}, {Next: &struct{ Sizes map[string]int }{map[string]int{"c": 1}}}, {Names: []string{"d"}}} {
		data, err := encode(&want)
		if err != nil {
			t.Fatal(err)
		}
		for _, attachment := range []string{"", "attached"} {
			if got, rest := decode[entry](append(data, attachment...)); !reflect.DeepEqual(got, &want) || string(rest) != attachment {
				t.Errorf("got %+v and %q, want %+v and %q", got, rest, want, attachment)
			}
		}
		for size := range data {
			if got, _ := decode[entry](data[:size]); got != nil {
				t.Errorf("%d of %d bytes give %+v", size, len(data), got)
			}
		}
	}
}
