# METADATA
# description: Builds findings and their fixes.
package trellis.result

# METADATA
# description: The object itself as a subject.
self := {
	"label": sprintf("%s %q", [input.object.kind, object.get(input.object, ["metadata", "name"], "")]),
	"name": "",
	"path": [],
}

# METADATA
# description: A finding at a path below the subject, whose message is the subject's label and then the text.
at(subject, path, text) := {
	"container": subject.name,
	"message": sprintf("%s %s", [subject.label, text]),
	"path": array.concat(subject.path, path),
}

# METADATA
# description: The finding with a fix that is "safe" or "unsafe". No edits means no fix.
fixed(finding, safety, edits) := object.union(finding, {"edits": edits, "fix": safety})

# METADATA
# description: The edit that writes a value at a path below the subject.
write(subject, path, value) := {"op": "set", "path": array.concat(subject.path, path), "value": value}

# METADATA
# description: The edit that adds an item to the list at a path below the subject.
add(subject, path, value) := {"op": "append", "path": array.concat(subject.path, path), "value": value}

# METADATA
# description: Values for a message, sorted and separated by commas.
listed(values) := concat(", ", {sprintf("%v", [value]) | some value in values})

# METADATA
# description: The text, followed by the hint in the facts' field if there is one.
hinted(text, facts, field) := sprintf("%s; %s", [text, facts[field]]) if facts[field]

else := text

# METADATA
# description: '"none", or "only" and the values, for a message that says what there is in place of what is wanted.'
only(values) := sprintf("only %s", [listed(values)]) if count(values) > 0

else := "none"
