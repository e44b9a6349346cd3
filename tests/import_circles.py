"""An import-linter contract. `acyclic_siblings` misses a circle through a package's `__init__`."""

from graphlib import CycleError, TopologicalSorter

from importlinter import Contract, ContractCheck, fields, output


class NoCircles(Contract):
    exempt = fields.SetField(subfield=fields.StringField(), required=False)

    def check(self, graph, verbose):
        imports = {
            module: graph.find_modules_directly_imported_by(module)
            for module in graph.modules
            if not module.startswith(tuple(self.exempt or ()))
        }
        try:
            TopologicalSorter(imports).prepare()
        except CycleError as error:
            return ContractCheck(kept=False, metadata={"circle": error.args[1]})
        return ContractCheck(kept=True)

    def render_broken_contract(self, check):
        output.print_error(" -> ".join(reversed(check.metadata["circle"])))
