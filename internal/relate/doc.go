// Package relate works out how the objects of a scope bear on each other, and states it as facts for policies.
//
// It works in three steps, none of which changes what an earlier one returned:
//
//   - [Summarise] keeps what other objects need to know of one object, as it is written (summary*.go).
//   - [Link] joins the summaries of a scope in a [Graph], which holds the links between them and the values that
//     they have after autoscalers and Gardener's HA webhook (graph*.go).
//   - [Graph.Facts] states what follows for one object (facts*.go).
//
// What sets one kind apart from another comes from [kinds.Traits].
//
// A run holds the summary of every object at once, so a summary keeps no tree, no typed object and no Go map.
package relate
