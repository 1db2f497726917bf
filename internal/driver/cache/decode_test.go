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
		if got := decode[entry](data); !reflect.DeepEqual(got, &want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
		if got := decode[entry](data); !reflect.DeepEqual(got, &want) {
			t.Errorf("then got %+v, want %+v", got, want)
		}
		for size := range data {
			if got := decode[entry](data[:size]); got != nil {
				t.Errorf("%d of %d bytes give %+v", size, len(data), got)
			}
		}
	}
}
