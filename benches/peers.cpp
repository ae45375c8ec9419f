// The native side of the peers, which peers.py calls through ctypes.

#include <chrono>
#include <cstdint>
#include <gecode/int.hh>
#include <gecode/search.hh>
#include <map>
#include <memory>
#include <vector>
#include <algorithm>
#include <suitesparse/btf.h>

using namespace Gecode;

template <class Work> static double milliseconds(Work work) {
  auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

// The graph of runs, by across run. The caller allocates the arrays, off the clock.
struct Graph {
  int across_runs, down_runs;
  int *first_edge, *down_run; // compressed rows
  int *across_need, *down_need; // Kakuro: a run's clue, less 1 for each of its cells
};

extern "C" double label_board(int rows, int cols, const char *cells, Graph *graph) {
  return milliseconds([&] {
    std::vector<int> above(cols, -1);
    int across_runs = 0, down_runs = 0, edges = 0;
    for (int row = 0; row < rows; row++) {
      bool in_run = false;
      for (int col = 0; col < cols; col++) {
        char cell = *cells++;
        if (cell == '#') {
          in_run = false;
          above[col] = -1;
        } else if (cell == '*') {
          if (!in_run) graph->first_edge[across_runs++] = edges;
          if (above[col] < 0) above[col] = down_runs++;
          in_run = true;
          graph->down_run[edges++] = above[col];
        }
      }
    }
    graph->first_edge[across_runs] = edges;
    graph->across_runs = across_runs;
    graph->down_runs = down_runs;
  });
}

extern "C" double label_kakuro(int rows, int cols, const bool *blank, const int *down,
                               const int *across, Graph *graph) {
  return milliseconds([&] {
    std::vector<int> above(cols);
    int across_runs = 0, down_runs = 0, edges = 0;
    for (int row = 0, at = 0; row < rows; row++) {
      for (int col = 0; col < cols; col++, at++) {
        if (!blank[at]) continue;
        if (!blank[at - 1]) {
          graph->across_need[across_runs] = across[at - 1];
          graph->first_edge[across_runs++] = edges;
        }
        if (!blank[at - cols]) graph->down_need[above[col] = down_runs++] = down[at - cols];
        graph->across_need[across_runs - 1]--;
        graph->down_need[above[col]]--;
        graph->down_run[edges++] = above[col];
      }
    }
    graph->first_edge[across_runs] = edges;
    graph->across_runs = across_runs;
    graph->down_runs = down_runs;
  });
}

// `match` has room for each down run, and `work` for five times the across runs.
extern "C" double btf(const Graph *graph, int *match, int *work, int *count) {
  return milliseconds([&] {
    double steps;
    *count = btf_maxtrans(graph->down_runs, graph->across_runs, graph->first_edge, graph->down_run,
                          0, &steps, match, work);
  });
}

// The fills of a run of one length and sum, in whichever form Gecode filters fastest.
struct Fills {
  IntSet only_digits; // where there is just one digit set, or no clue
  TupleSet table; // short runs
  DFA automaton; // long runs, whose tables would be too large; a state is the digits so far

  Fills(int length, int sum) {
    std::vector<int> sets;
    for (int set = 0; set < 512; set++) {
      int total = 0;
      for (int digit : digits_of(set)) total += digit;
      if (__builtin_popcount(set) == length && total == sum) sets.push_back(set);
    }
    if (sum == 0) {
      only_digits = IntSet(1, 9);
    } else if (sets.size() == 1 && length > longest_table) {
      only_digits = IntSet(IntArgs(digits_of(sets[0])));
    } else if (length <= longest_table) {
      table = TupleSet(length);
      for (int set : sets) {
        auto digits = digits_of(set);
        do table.add(IntArgs(digits));
        while (std::next_permutation(digits.begin(), digits.end()));
      }
      table.finalize();
    } else {
      std::vector<DFA::Transition> steps;
      for (int seen = 0; seen < 512; seen++)
        for (int digit : digits_of(511 & ~seen)) steps.push_back({seen, digit, seen | 1 << (digit - 1)});
      steps.push_back({-1, 0, 0});
      sets.push_back(-1);
      automaton = DFA(0, steps.data(), sets.data());
    }
  }

  static constexpr int longest_table = 6; // measured: the best of 3 to 9

  static std::vector<int> digits_of(int set) {
    std::vector<int> digits;
    for (int digit = 1; digit <= 9; digit++)
      if (set >> (digit - 1) & 1) digits.push_back(digit);
    return digits;
  }

  void post(Space &home, const IntVarArgs &cells) const {
    if (only_digits.size() > 0) {
      dom(home, cells, only_digits);
      distinct(home, cells, IPL_DOM);
    } else if (table) {
      extensional(home, cells, table);
    } else {
      extensional(home, cells, automaton);
    }
  }
};

struct Model : Space {
  IntVarArray cells;

  explicit Model(int count) : cells(*this, count, 1, 9) {}
  Model(Model &other) : Space(other) { cells.update(*this, other.cells); }
  Space *copy() override { return new Model(*this); }

  // After a solution, search on from there, and keep later restarts from finding it again.
  bool master(const MetaInfo &info) override {
    info.nogoods().post(*this);
    if (info.solution() == 0) return true;
    IntArgs digits;
    for (auto cell : static_cast<const Model *>(info.last())->cells) digits << cell.val();
    rel(*this, cells, IRT_NQ, digits);
    return false;
  }
};

// Finds up to two solutions. `runs` holds each run's length, sum and cells, then a 0.
extern "C" double gecode(int count, const int *runs, int *digits, int *solutions) {
  static std::map<std::pair<int, int>, Fills> cache;
  std::vector<const Fills *> fills;
  for (auto run = runs; *run; run += 2 + *run)
    fills.push_back(&cache.try_emplace({run[0], run[1]}, run[0], run[1]).first->second);

  auto record = [&](const Model &solved) {
    for (int cell = 0; cell < count; cell++) digits[cell] = solved.cells[cell].val();
    ++*solutions;
  };
  return milliseconds([&] {
    auto owner = std::make_unique<Model>(count);
    Model &model = *owner;
    for (auto fill : fills) {
      IntVarArgs cells(runs[0]);
      for (int at = 0; at < runs[0]; at++) cells[at] = model.cells[runs[2 + at]];
      fill->post(model, cells);
      runs += 2 + runs[0];
    }
    if (model.status() == SS_FAILED) return;
    if (model.cells.assigned()) return record(model);

    branch(model, model.cells, INT_VAR_AFC_SIZE_MAX(0.99), INT_VAL_MIN());
    Search::Options options;
    options.cutoff = Search::Cutoff::luby(100);
    options.nogoods_limit = 128;
    RBS<Model, DFS> search(&model, options);
    while (*solutions < 2) {
      std::unique_ptr<Model> solved(search.next());
      if (!solved) break;
      record(*solved);
    }
  });
}
