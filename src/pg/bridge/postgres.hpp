// The backend's common headers. Include this after every standard and core header, since it redefines
// names such as printf.
#pragma once

extern "C" {
// clang-format off
#include <postgres.h>
// clang-format on
#include <catalog/pg_type.h>
#include <fmgr.h>
#include <funcapi.h>
#include <miscadmin.h>
#include <utils/array.h>
#include <utils/builtins.h>
#include <utils/memutils.h>
}
