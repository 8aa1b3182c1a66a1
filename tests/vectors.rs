//! The vectors that the Python and C bindings run too.

use tilebase::{Board, Table};
use tilebase_solver::Tables;

/// The distance, the solution and the best moves, as the file writes them.
fn answers(table: &Table, board: &Board) -> Result<[String; 3], tilebase::Error> {
    let best = table.best_moves(board)?;
    Ok([
        table.distance(board)?.map_or(-1, i64::from).to_string(),
        table.solve(board)?.unwrap_or_default().to_string(),
        best.iter().map(|step| step.to_string()).collect(),
    ])
}

#[test]
fn every_vector_holds() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let tables = Tables::in_folder(folder.path());
    let lines = include_str!("data/vectors.tsv").lines();
    for line in lines.filter(|line| !line.starts_with('#')) {
        let fields: Vec<&str> = (line.split('\t'))
            .map(|field| if field == "-" { "" } else { field })
            .collect();
        let [metric, goal, board, distance, solution, best, error] = fields[..] else {
            panic!("a vector has seven fields: {line}");
        };
        let table = tables.table(&goal.parse()?, metric.parse()?)?;
        let cells = board.split([' ', '/']).map(str::parse);
        let cells: Vec<u8> = cells.collect::<Result<_, _>>()?;
        let board = Board::new(table.goal().shape(), &cells);
        let mut batch = [0];
        let batched = table.distances(&cells, &mut batch);
        if error.is_empty() {
            let expected = [distance, solution, best];
            assert_eq!(answers(&table, &board?)?, expected, "{line}");
            batched?;
            assert_eq!(batch[0].to_string(), distance, "{line}");
        } else {
            for refusal in [board.unwrap_err(), batched.unwrap_err()] {
                assert!(refusal.to_string().contains(error), "{line}: {refusal}");
            }
        }
    }
    Ok(())
}
