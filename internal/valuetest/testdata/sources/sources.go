package sources

func probe(any)        {}
func fail() error      { return nil }
func wrap(error) error { return nil }
func fill(*int)        {}

func joins(given int, either bool) {
	n := 1
	for either {
		if either {
			n = given
		}
	}
	probe(n) // want `^1:int; given$`
}

func variables(either bool) {
	var n int
	if either {
		n = 2
	}
	func() { probe(n) }() // want `^2:int; 0:int$`

	m := 3
	fill(&m)
	probe(m) // want `^load; 3:int$`
}

func heap(s *struct{ n int }) {
	s.n = 1
	probe(s.n) // want `^load$`
}

func knownNil(other error) {
	err := fail()
	if err != nil {
		err = other
	}
	probe(err) // want `^other$`
}

func states(err error, again bool) {
	for again {
		err = wrap(err)
	}
	probe(err) // want `^err; wrapped err$`
}
