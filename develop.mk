# The demo, tests, linters and benchmarks. Each public goal installs what it lacks, then runs make
# again, since PGXS may only now exist.

CORES := $(shell nproc)
AGAIN = $(MAKE) --no-print-directory -j$(CORES)
SERVER = scripts/with-server
export PG_CONFIG

.PHONY: demo test test-sanitized test-packages test-postgresql lint bench study
.PHONY: unit-test sql-test regress-inputs format lint-format lint-tidy lint-sql lint-scripts

# A file's name is passed on as typed, so a $ in it is not make's.
override CSV := $(value CSV)
export CSV

demo:
	@scripts/install-packages build
	@$(AGAIN) -s all
	@$(SERVER) demo/run

test:
	@scripts/install-packages build test
	$(AGAIN) WERROR=-Werror all build/unit_tests
	$(MAKE) --no-print-directory unit-test sql-test

test-packages:
	@scripts/install-packages build test deb packages
	prove --exec bash test/packages.sh

# The tests that need a server, on conda-forge's PostgreSQL.
MAJOR = 18
test-postgresql:
	@scripts/install-packages build test
	scripts/with-postgresql $(MAJOR) scripts/with-server test/run

lint:
	@scripts/install-packages build test lint
	$(AGAIN) WERROR=-Werror lint-format lint-scripts lint-sql lint-tidy

# ONLY=name runs test/bench/name.sh alone.
bench:
	@scripts/install-packages build bench
	@$(AGAIN) -s all
	@$(SERVER) test/bench/run $(ONLY)

# The error rates and power in docs/detection.md and similarity.md. ONLY=text runs the rows whose name has that text.
study:
	@scripts/install-packages build
	@$(AGAIN) -s all
	@$(SERVER) psql -Xq -v ON_ERROR_STOP=1 -v only='$(ONLY)' -f test/study/detection.sql

UNIT_OBJS := $(patsubst %.cpp,build/%.o,$(sort $(shell find test/unit -name '*.cpp')))
UNIT_FLAGS = $(CORE_FLAGS) -Itest/unit
UNIT_LIBS = $(LDFLAGS) -lgtest_main -lgtest -lhwy -pthread
-include $(UNIT_OBJS:.o=.d)

build/test/%.o: test/%.cpp
	$(COMPILE) $(UNIT_FLAGS) -O1 -g0

build/unit_tests: $(UNIT_OBJS) $(CORE_OBJS)
	$(CXX) $^ $(UNIT_LIBS) -o $@

unit-test: build/unit_tests
	build/unit_tests --gtest_brief=1

# The same tests under the address and undefined-behaviour sanitizers, with Eigen's and the library's assertions.
SANITIZERS = -fsanitize=address,undefined -fno-sanitize-recover=all
SANITIZED_OBJS := $(patsubst build/%,build/sanitized/%,$(UNIT_OBJS) $(CORE_OBJS))
-include $(SANITIZED_OBJS:.o=.d)

build/sanitized/%.o: %.cpp
	$(COMPILE) $(UNIT_FLAGS) $(SANITIZERS) -UNDEBUG -D_GLIBCXX_ASSERTIONS -w -g1 -O1

build/sanitized/unit_tests: $(SANITIZED_OBJS)
	$(CXX) $^ $(SANITIZERS) $(UNIT_LIBS) -o $@

test-sanitized:
	@scripts/install-packages build test
	$(AGAIN) build/sanitized/unit_tests
	seq 0 $$(($(CORES) - 1)) | GTEST_TOTAL_SHARDS=$(CORES) \
		xargs -P $(CORES) -I % env GTEST_SHARD_INDEX=% build/sanitized/unit_tests --gtest_brief=1

sql-test: all
	$(SERVER) test/run

# pg_regress wants its inputs in sql/, which here holds the extension's own source.
regress-inputs:
	mkdir -p build/regress
	ln -sfn ../../test/regress build/regress/sql
	ln -sfn ../../expected build/regress/expected

CXX_FILES = $(sort $(shell find src test -name '*.[ch]pp'))
TIDY_STAMPS = $(patsubst %.o,%.tidy,$(OBJS) $(UNIT_OBJS))

format:
	clang-format -i $(CXX_FILES)

lint-format:
	clang-format --dry-run --Werror $(CXX_FILES)

lint-tidy: $(TIDY_STAMPS)

# The object stands in for the source and every header that it reads.
build/%.tidy: build/%.o .clang-tidy
	clang-tidy --quiet $*.cpp -- $(ADAPTER_FLAGS) -Itest/unit -DHWY_COMPILE_ONLY_STATIC 2>$@.log || { cat $@.log; exit 1; }
	@touch $@

lint-sql: all
	$(SERVER) psql -Xq -v ON_ERROR_STOP=1 -f test/lint/plpgsql.sql

lint-scripts:
	shellcheck -x $$(grep -rlE '^#!/usr/bin/env bash|^# shellcheck shell' .ci scripts test $(wildcard demo))
	Rscript -e 'found <- lintr::lint_dir("test"); print(found); quit(status = length(found) > 0)'
