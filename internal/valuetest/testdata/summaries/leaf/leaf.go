package leaf

func Mark(string) {}

func Far() { Mark("far") }
