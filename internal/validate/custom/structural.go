package custom

import (
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
)

// checkStructural looks at each part once. Only a fault needs the whole, which tells its first place.
func (s *schema) checkStructural() error {
	if len(structuralschema.ValidateStructural(nil, s.withoutRepeats(map[*schema]bool{}))) == 0 {
		return nil
	}
	if problems := structuralschema.ValidateStructural(nil, s.structural); len(problems) > 0 {
		return problems[0]
	}
	return nil
}

// withoutRepeats leaves out the properties whose schemas have been seen, but for those with rules of their own place.
func (s *schema) withoutRepeats(seen map[*schema]bool) *structuralschema.Structural {
	seen[s] = true
	rest := *s.structural
	rest.Properties = map[string]structuralschema.Structural{}
	for name, property := range s.inside.properties {
		if s.isResource && isIdentity(name) {
			rest.Properties[name] = *property.structural
		} else if s.isResource || !seen[property] {
			rest.Properties[name] = *property.withoutRepeats(seen)
		}
	}
	if items := s.inside.items; items != nil {
		rest.Items = items.withoutRepeats(seen)
	}
	if others := s.inside.others; others != nil {
		rest.AdditionalProperties = &structuralschema.StructuralOrBool{Structural: others.withoutRepeats(seen), Bool: true}
	}
	return &rest
}
