package summaries

import "example.com/values/summaries/leaf"

func Imported() { leaf.Far() } // want Imported:`^far$`

func Silent() {}

func First(n int) { // want First:`^first second third$`
	leaf.Mark("first")
	Second(n)
}

func Second(n int) { // want Second:`^first second third$`
	third(n)
	leaf.Mark("second")
}

func third(n int) {
	leaf.Mark("third")
	func() { First(n - 1) }()
}

func Given(f func()) { f() } // want Given:`^unknown$`
