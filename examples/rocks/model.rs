//! Reads the triangles of an OBJ or glTF file, however dirty they are.

use std::path::Path;

use glam::{Mat4, Vec3};

use crate::support::Failure;

#[derive(Default)]
pub struct Model {
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Model {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let mut model = Self::default();
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("obj") => model.read_obj(path)?,
            Some("gltf" | "glb") => model.read_gltf(path)?,
            _ => return Err("its name does not end in .obj, .gltf or .glb".into()),
        }
        if model.triangles.is_empty() { Err("it has no triangles".into()) } else { Ok(model) }
    }

    fn append(&mut self, vertices: impl Iterator<Item = Vec3>, indices: &[u32]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(vertices);
        let triangles = indices.as_chunks().0.iter();
        self.triangles.extend(triangles.map(|corners| corners.map(|at| at.saturating_add(first))));
    }

    fn read_obj(&mut self, path: &Path) -> Result<(), Failure> {
        for tobj::Model { mesh, .. } in tobj::load_obj(path, &tobj::GPU_LOAD_OPTIONS)?.0 {
            self.append(mesh.positions.chunks_exact(3).map(Vec3::from_slice), &mesh.indices);
        }
        Ok(())
    }

    fn read_gltf(&mut self, path: &Path) -> Result<(), Failure> {
        let gltf::Gltf { document, blob } = gltf::Gltf::open(path)?;
        let buffers = gltf::import_buffers(&document, path.parent(), blob)?;
        let scene = document.default_scene().or(document.scenes().next());
        let roots = scene.into_iter().flat_map(|scene| scene.nodes());
        let mut waiting: Vec<_> = roots.map(|node| (node, Mat4::IDENTITY)).collect();
        while let Some((node, parent)) = waiting.pop() {
            let placed = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
            waiting.extend(node.children().map(|child| (child, placed)));
            for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
                if primitive.mode() != gltf::mesh::Mode::Triangles {
                    return Err(format!("it has {:?}; export triangles", primitive.mode()).into());
                }
                let reader = primitive.reader(|buffer| Some(&buffers[buffer.index()]));
                let positions = reader.read_positions().ok_or("a mesh has no positions")?;
                let indices: Vec<_> = match reader.read_indices() {
                    Some(indices) => indices.into_u32().collect(),
                    None => (0..positions.len() as u32).collect(),
                };
                self.append(positions.map(|at| placed.transform_point3(at.into())), &indices);
            }
        }
        Ok(())
    }
}
