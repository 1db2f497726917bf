// Package conformance tests the rules as a whole: against their pages, their
// fixes, rewrites that must not change a verdict, and very large inputs.
package conformance
