package commands

func (r *router) seasonFeature() feature { return feature{} }
