"""Going through a result one detection at a time, and handing it over."""
