package closer

var fs []func() error

func Add(f ...func() error) { fs = append(fs, f...) }
func All() {
	for _, f := range fs {
		f()
	}
}
