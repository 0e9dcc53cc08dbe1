EXTENSION = exam_forensics
EXTVERSION := $(shell sed -n "s/^default_version = '\(.*\)'/\1/p" $(EXTENSION).control)
MODULE_big = $(EXTENSION)

CORE_OBJS := $(patsubst %.cpp,build/%.o,$(sort $(shell find src/core -name '*.cpp')))
OBJS := $(CORE_OBJS) $(patsubst %.cpp,build/%.o,$(sort $(shell find src/pg -name '*.cpp')))
DATA_built = build/$(EXTENSION)--$(EXTVERSION).sql
EXTRA_CLEAN = build
SHLIB_LINK = -lstdc++ -lhwy -lm
override with_llvm := no

REGRESS := $(basename $(notdir $(sort $(wildcard test/regress/*.sql))))
REGRESS_OPTS = --inputdir=build/regress --outputdir=build/regress --load-extension=$(EXTENSION)
REGRESS_PREP = regress-inputs

PG_CONFIG ?= pg_config
PGXS := $(wildcard $(shell $(PG_CONFIG) --pgxs 2>/dev/null))
ifdef PGXS
include $(PGXS)
else
all install:
	$(error PostgreSQL's development files were not found; scripts/install-packages build installs them)
endif

# The core is compiled without PostgreSQL's include path, so that none of its headers can leak in.
CORE_FLAGS = -std=c++20 -Isrc -DNDEBUG -DEIGEN_DONT_PARALLELIZE \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags-only-I eigen3))
ADAPTER_FLAGS = $(CORE_FLAGS) -Ibuild -D_GNU_SOURCE -isystem $(includedir_server)
# No contraction: a fused multiply-add appears only where the source asks for one.
CODE_FLAGS = -O2 -fPIC -fvisibility=hidden -fno-math-errno -ffp-contract=off -Wall -Wextra $(WERROR)
COMPILE = mkdir -p $(@D) && $(CXX) $(CXXFLAGS) $(CODE_FLAGS) -MMD -MP -c $< -o $@

build/src/core/%.o: src/core/%.cpp
	$(COMPILE) $(CORE_FLAGS)

build/src/pg/%.o: src/pg/%.cpp
	$(COMPILE) $(ADAPTER_FLAGS)

# The reports' templates are compiled in, as pairs of a file's name and its text.
build/src/pg/report/render.o: build/templates.inc
build/templates.inc: $(wildcard src/pg/report/templates/*)
	mkdir -p $(@D) && for file in $^; do printf '{"%s", R"file(%s\n)file"},\n' $${file##*/} "$$(cat $$file)"; done > $@

$(DATA_built): $(sort $(wildcard sql/*.sql)) sql
	mkdir -p $(@D) && cat $(filter %.sql,$^) > $@

-include $(OBJS:.o=.d)
include develop.mk
include package.mk
