package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/trellis/trellis/internal/validate/config/reference"
)

const module = "github.com/trellis/trellis/"

// comments holds, for each package read so far, the comments of its types and fields by "Type.Field".
type comments map[string]map[string]string

// of returns the comment of a field, or of the type if member is empty. Types of other modules have none.
func (c comments) of(typ reflect.Type, member string) (string, error) {
	folder, own := strings.CutPrefix(typ.PkgPath(), module)
	if own && c[folder] == nil {
		c[folder] = map[string]string{}
		names, _ := filepath.Glob(filepath.Join(folder, "types*.go"))
		for _, name := range names {
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
			if err != nil {
				return "", err
			}
			maps.Copy(c[folder], commentsIn(file))
		}
	}
	return c[folder][typ.Name()+"."+member], nil
}

func commentsIn(file *ast.File) map[string]string {
	found := map[string]string{}
	var declaration *ast.GenDecl
	var typeName string
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.GenDecl:
			declaration = node
		case *ast.TypeSpec:
			typeName = node.Name.Name
			found[typeName+"."] = declaration.Doc.Text()
		case *ast.Field:
			for _, name := range node.Names {
				found[typeName+"."+name.Name] = node.Doc.Text()
			}
		}
	}
	return found
}

// describe turns "Port is the port to listen on." into "The port to listen on.", followed by the pitfalls.
func describe(name, comment string) (description, defaultText string) {
	for paragraph := range strings.SplitSeq(comment, "\n\n") {
		paragraph = strings.Join(strings.Fields(paragraph), " ")
		if text, found := strings.CutPrefix(paragraph, name+" "); found {
			text = strings.TrimPrefix(text, "is ")
			description = strings.ToUpper(text[:1]) + text[1:]
		} else if text, found := strings.CutPrefix(paragraph, "Default: "); found {
			defaultText = text
		} else if strings.HasPrefix(paragraph, reference.PitfallPrefix) {
			description += "\n\n" + paragraph
		}
	}
	return description, defaultText
}
