# Packages, which land in build/.

.PHONY: deb dist

deb:
	@scripts/install-packages build deb
	@$(AGAIN) -s all
	@scripts/build-deb $(EXTVERSION)

# What is committed, in the form that PGXN takes.
dist:
	@mkdir -p build
	git archive --prefix=$(EXTENSION)-$(EXTVERSION)/ --output=build/$(EXTENSION)-$(EXTVERSION).zip HEAD
