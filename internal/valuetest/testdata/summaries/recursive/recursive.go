package recursive

import "example.com/values/summaries/leaf"

func Plain() { later() } // want Plain:`^far$`

func later() { leaf.Far() }

func Again() { // want Again:`^again unknown$`
	leaf.Mark("again")
	Again()
}
